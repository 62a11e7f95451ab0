namespace Flaybench
{
    /// <summary>A bool of one byte, as C has it.</summary>
    public struct Flag
    {
        byte value;

        public static implicit operator bool(Flag flag) => flag.value != 0;

        public static implicit operator Flag(bool value) => new Flag { value = value ? (byte)1 : (byte)0 };

        public override string ToString() => (value != 0).ToString();
    }

    /// <summary>In metres, right-handed, with +Y up.</summary>
    public partial struct Vec3
    {
        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    public partial struct Ray3
    {
        public Ray3(Vec3 origin, Vec3 direction)
        {
            Origin = origin;
            Direction = direction;
        }
    }

    /// <summary>The columns of a 3×4 matrix.</summary>
    public partial struct Affine
    {
        public static Affine Identity => new Affine { X = new Vec3(1, 0, 0), Y = new Vec3(0, 1, 0), Z = new Vec3(0, 0, 1) };
    }

    /// <summary>A weapon of the preset, by its name, or without one a round crater.</summary>
    public struct Weapon
    {
        public string Name;
        public float RadiusMM, DepthMM;

        public static implicit operator Weapon(string name) => new Weapon { Name = name };
    }

    /// <summary>A place on a landmark or a joint, as a script's "aim" has it.</summary>
    public struct Aim
    {
        public string At;
        public float Along, AroundDegrees, SlashDegrees;

        public static implicit operator Aim(string at) => new Aim { At = at, Along = 0.5f };
    }

    /// <summary>A joint of a model, or a bone of an engine.</summary>
    public struct Joint
    {
        public string Name;
        /// <summary>An index into the same list, or -1.</summary>
        public int Parent;
        /// <summary>To the model's space, in the default pose. A bone with the file's own axes may leave it zero.</summary>
        public Affine Rest;
    }

    /// <summary>What a part is in its glTF file. An index is -1 where there is none.</summary>
    public sealed class PartSource
    {
        public int Node, Mesh, Primitive, Material, Joint, FirstMorph;
        public string NodeName, MeshName, MaterialName;
        public string[] MorphNames;
        public bool Skinned, BareSkin;
    }
}
