namespace Flaybench
{
    /// <summary>
    /// What has changed of an actor since it was last drawn, to be applied in the order of these members.
    /// One serves any number of actors in turn.
    /// </summary>
    public sealed unsafe class Changes : Handle
    {
        flay_changes latest;

        public Changes() : base(Native.Create(made => Native.flay_update_create(made))) { }

        /// <summary>The ids of meshes to drop.</summary>
        public View<int> Removed => new View<int>(Lease, latest.Removed, latest.RemovedCount);

        /// <summary>Meshes to add, or to replace by id.</summary>
        public int MeshCount => (int)latest.MeshCount;

        public int TrimCount => (int)latest.TrimCount;

        /// <summary>For each bind and then each severed piece, what takes a skinned vertex to world space.</summary>
        public View<Affine> Skin => new View<Affine>(Lease, latest.Skin, latest.SkinCount);

        public View<float> MorphWeights => new View<float>(Lease, latest.MorphWeights, latest.MorphCount);

        /// <summary>All of FLAY_DATA, four floats a row.</summary>
        public View<float> Data => new View<float>(Lease, latest.Data, 4 * latest.RowCount);

        public Run ChangedRows => latest.ChangedRows;

        /// <summary>FLAY_TILE, if it has changed.</summary>
        public Images Tiles => new Images(Lease, latest.Tiles);

        public Writes Table => new Writes(Lease, latest.Table);

        public Writes Pool => new Writes(Lease, latest.Pool);

        internal long Draws { get; private set; }

        Lease Lease => new Lease { Owner = this, Draw = Draws };

        /// <summary>Takes an actor's changes. The first time, that is all of it.</summary>
        public void Draw(Actor actor)
        {
            var drawn = new flay_changes { Size = (uint)sizeof(flay_changes) };
            Draws++;
            latest = drawn;
            Native.Check(Native.flay_actor_draw(actor, this, &drawn));
            latest = drawn;
        }

        public DrawMesh GetMesh(int index)
        {
            var mesh = new flay_draw_mesh { Size = (uint)sizeof(flay_draw_mesh) };
            Native.Check(Native.flay_update_mesh(this, Lease.Check(index, MeshCount), &mesh));
            return new DrawMesh(Lease, mesh);
        }

        /// <summary>New indices, perhaps none, for this actor's use of one of the body's meshes.</summary>
        public View<uint> GetTrim(int index, out int mesh)
        {
            var trim = latest.Trims[Lease.Check(index, TrimCount)];
            mesh = trim.Mesh;
            return new View<uint>(Lease, trim.Indices, trim.IndexCount);
        }
    }

    /// <summary>RGBA8 images that actors share: upload those of an id once. An id of 0 is none.</summary>
    public unsafe struct Images
    {
        readonly Lease lease;
        readonly flay_images all;

        internal Images(Lease lease, flay_images all)
        {
            this.lease = lease;
            this.all = all;
        }

        public uint Id => all.Id;

        public int Count => (int)all.Count;

        public int GetLevelCount(int image) => (int)all.Images[lease.Check(image, Count)].LevelCount;

        /// <summary>Rows from the top. Levels after the first are mipmaps.</summary>
        public View<byte> GetPixels(int image, int level, out int width, out int height)
        {
            var found = all.Images[lease.Check(image, Count)];
            byte* pixels = found.Levels[lease.Check(level, found.LevelCount)];
            width = found.Width >> level;
            height = found.Height >> level;
            return new View<byte>(lease, pixels, 4L * width * height);
        }
    }

    /// <summary>Changes to a linear RGBA8 texture. When its size changes, make it anew; while that is 0, it is not read.</summary>
    public unsafe struct Writes
    {
        readonly Lease lease;
        readonly flay_writes writes;

        internal Writes(Lease lease, flay_writes writes)
        {
            this.lease = lease;
            this.writes = writes;
        }

        public int Width => writes.Width;

        public int Height => writes.Height;

        public int BlockCount => (int)writes.BlockCount;

        public View<byte> GetBlock(int index, out TexelRect rect)
        {
            var block = writes.Blocks[lease.Check(index, BlockCount)];
            rect = block.Rect;
            return new View<byte>(lease, block.Pixels, 4L * rect.Width * rect.Height);
        }
    }
}
