namespace Flaybench
{
    /// <summary>Triangles to draw.</summary>
    public unsafe struct DrawMesh
    {
        readonly Lease lease;
        readonly flay_draw_mesh mesh;

        internal DrawMesh(Lease lease, flay_draw_mesh mesh)
        {
            this.lease = lease;
            this.mesh = mesh;
        }

        public int Id => mesh.Id;

        public MeshKind Kind => mesh.Kind;

        /// <summary>The part whose material it has, or -1 if it has <see cref="Textures"/>.</summary>
        public int Part => mesh.Part;

        /// <summary>The severed piece that it is fixed to, or -1.</summary>
        public int Piece => mesh.Piece;

        /// <summary>Not 0 on a body: meshes with one such number are the same, whatever the actor.</summary>
        public uint Shared => mesh.Shared;

        /// <summary>Only the values of its attributes have changed.</summary>
        public bool Moved => mesh.Moved;

        public int VertexCount => (int)mesh.VertexCount;

        /// <summary>Anticlockwise from outside.</summary>
        public View<uint> Indices => new View<uint>(lease, mesh.Indices, mesh.IndexCount);

        /// <summary>Four binds a vertex, or none for a mesh in world space.</summary>
        public View<ushort> Joints => new View<ushort>(lease, mesh.Joints, 4 * mesh.VertexCount);

        /// <summary>Where on the model each vertex lies, or none.</summary>
        public View<SurfacePoint> Sources => new View<SurfacePoint>(lease, mesh.Sources, mesh.VertexCount);

        /// <summary>Albedo (sRGB), material and normal, to repeat.</summary>
        public Images Textures => new Images(lease, mesh.Textures);

        public int AttributeCount => (int)mesh.AttributeCount;

        public int MorphCount => (int)mesh.MorphCount;

        /// <summary>Its name is that of glTF, such as POSITION, or begins with _FLAY_.</summary>
        public View<float> GetAttribute(int index, out string name, out int components)
        {
            var attribute = mesh.Attributes[lease.Check(index, AttributeCount)];
            name = Native.Name(attribute.Name);
            components = attribute.Components;
            return new View<float>(lease, attribute.Values, components * mesh.VertexCount);
        }

        /// <summary>The offsets of one of its part's morphs. There may be no normals.</summary>
        public View<Vec3> GetMorph(int index, out View<Vec3> normals)
        {
            var morph = mesh.Morphs[lease.Check(index, MorphCount)];
            normals = new View<Vec3>(lease, morph.Normals, mesh.VertexCount);
            return new View<Vec3>(lease, morph.Positions, mesh.VertexCount);
        }
    }
}
