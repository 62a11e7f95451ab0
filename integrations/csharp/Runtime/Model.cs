using System;

namespace Flaybench
{
    /// <summary>A kind of character. Its actors share the wound atlas.</summary>
    public sealed unsafe class Model : Handle
    {
        internal Model(ulong number) : base(number) { }

        /// <summary>A .glb, .gltf or .vrm file, "mannequin" or "guard". Scale is metres per unit of the file.</summary>
        public static Model Load(string builtinOrPath, float scale = 1) =>
            new Model(Native.Create(made => Native.flay_model_load(Native.Utf8(builtinOrPath), scale, made)));

        /// <summary>The contents of such a file, with its buffers and images embedded.</summary>
        public static Model Parse(string name, byte[] file, float scale = 1)
        {
            ulong made;
            fixed (byte* bytes = file) Native.Check(Native.flay_model_parse(Native.Utf8(name), bytes, Native.Length(file), scale, &made));
            return new Model(made);
        }

        /// <summary>Works out what the first actor would otherwise wait for. Call it at load time, on any thread.</summary>
        public void Prepare(Preset preset) => Native.Check(Native.flay_model_prepare(this, preset));

        /// <summary>Parents come before their children.</summary>
        public Joint[] GetJoints()
        {
            var joints = Native.List(
                (items, room, count) => Native.flay_model_joints(this, (flay_joint_info*)items, room, count),
                new flay_joint_info { Size = (uint)sizeof(flay_joint_info) });
            return Array.ConvertAll(
                joints, joint => new Joint { Name = Native.Name(joint.Name), Parent = joint.Parent, Rest = joint.Rest });
        }

        /// <summary>The bones of a standard skinned mesh, which <see cref="DrawMesh.Joints"/> index.</summary>
        public Bind[] GetBinds() => Native.List<Bind>((items, room, count) => Native.flay_model_binds(this, (Bind*)items, room, count));

        public Part[] GetParts() => Native.List(
            (items, room, count) => Native.flay_model_parts(this, (Part*)items, room, count), new Part { Size = (uint)sizeof(Part) });

        /// <summary>A further model with the kinds of a changed copy of <see cref="GetParts"/>.</summary>
        public Model WithParts(Part[] parts)
        {
            ulong made;
            fixed (Part* first = parts) Native.Check(Native.flay_model_with_parts(this, first, Native.Length(parts), &made));
            return new Model(made);
        }

        public PartSource GetPartSource(int part)
        {
            var source = new flay_part_source { Size = (uint)sizeof(flay_part_source) };
            Native.Check(Native.flay_model_part_source(this, part, &source));
            var morphNames = new string[source.MorphCount];
            for (int morph = 0; morph < morphNames.Length; morph++)
            {
                byte* name;
                Native.Check(Native.flay_model_morph_name(this, part, morph, &name));
                morphNames[morph] = Native.Name(name);
            }
            return new PartSource
            {
                Node = source.Node, Mesh = source.Mesh, Primitive = source.Primitive, Material = source.Material, Joint = source.Joint,
                NodeName = Native.Name(source.NodeName), MeshName = Native.Name(source.MeshName),
                MaterialName = Native.Name(source.MaterialName),
                FirstMorph = source.FirstMorph, MorphNames = morphNames, Skinned = source.Skinned, BareSkin = source.BareSkin,
            };
        }
    }

    /// <summary>Matches an engine's bones to a model's joints, for any number of its actors.</summary>
    public sealed unsafe class Skeleton : Handle
    {
        /// <summary>Scale is the one that the model was loaded with if the engine's transforms include it.</summary>
        public Skeleton(Model model, Joint[] bones, float scale = 1) : base(Create(model, bones, scale)) { }

        /// <summary>The bone of each joint, or -1 for one that follows its parent.</summary>
        public int[] GetMatches() => Native.List<int>((items, room, count) => Native.flay_skeleton_matches(this, (int*)items, room, count));

        static ulong Create(Model model, Joint[] bones, float scale)
        {
            ulong made;
            using (var texts = new Texts())
            {
                var all = Array.ConvertAll(bones, bone => new flay_bone
                {
                    Size = (uint)sizeof(flay_bone), Name = texts.Add(bone.Name), Parent = bone.Parent, Rest = bone.Rest,
                });
                fixed (flay_bone* first = all) Native.Check(Native.flay_skeleton_create(model, first, all.Length, scale, &made));
            }
            return made;
        }
    }

    /// <summary>A hit script, to prove an integration against the workbench.</summary>
    public sealed unsafe class Playback : Handle
    {
        public Playback(string builtinOrPath, Preset preset)
            : base(Native.Create(made => Native.flay_playback_open(Native.Utf8(builtinOrPath), preset, made))) { }

        Playback(ulong number) : base(number) { }

        public int Ticks
        {
            get
            {
                var info = new flay_playback_info { Size = (uint)sizeof(flay_playback_info) };
                Native.Check(Native.flay_playback_describe(this, &info));
                return info.Ticks;
            }
        }

        /// <summary>A script from memory. A model takes the place of the one that it names.</summary>
        public static Playback Parse(string name, byte[] json, Preset preset, Model model = null)
        {
            ulong made;
            fixed (byte* text = json)
                Native.Check(Native.flay_playback_parse(Native.Utf8(name), text, Native.Length(json), preset, model ?? None, &made));
            return new Playback(made);
        }

        /// <summary>A new handle to the script's model, or null for the slab.</summary>
        public Model GetModel()
        {
            ulong made = Native.Create(model => Native.flay_playback_model(this, model));
            return made == 0 ? null : new Model(made);
        }

        /// <summary>The script's target, which plays it as it advances and stops at its end.</summary>
        public Actor CreateActor() => new Actor(Native.Create(made => Native.flay_playback_create_actor(this, made)));
    }
}
