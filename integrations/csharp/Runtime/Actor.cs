using System;
using System.Collections.Generic;

namespace Flaybench
{
    /// <summary>A character with its wounds and guts. Each frame: pose, strike, advance, draw. Use it on one thread at a time.</summary>
    public sealed unsafe partial class Actor : Handle
    {
        ActorEvent[] events = new ActorEvent[8];

        public Actor(Preset preset, Model model)
            : base(Native.Create(made => Native.flay_character_create(preset, model, null, 0, made))) { }

        internal Actor(ulong number) : base(number) { }

        public long Tick
        {
            get
            {
                long tick;
                Native.Check(Native.flay_actor_tick(this, &tick));
                return tick;
            }
        }

        /// <summary>The hash of its state that "workbench replay" prints.</summary>
        public ulong Digest
        {
            get
            {
                ulong digest;
                Native.Check(Native.flay_actor_digest(this, &digest));
                return digest;
            }
        }

        /// <summary>The memory that it took when it was last drawn.</summary>
        public Cost Cost
        {
            get
            {
                var cost = new Cost { Size = (uint)sizeof(Cost) };
                Native.Check(Native.flay_actor_cost(this, &cost));
                return cost;
            }
        }

        /// <summary>Poses it by the transforms to world space of the file's scene and of each of the skeleton's bones.</summary>
        public void Pose(Skeleton skeleton, Affine root, Affine[] bones, float[] morphWeights = null)
        {
            long boneCount = Native.Length(bones), morphCount = Native.Length(morphWeights);
            fixed (Affine* first = bones)
            fixed (float* weights = morphWeights)
                Native.Check(Native.flay_actor_pose_bones(this, skeleton, &root, first, boneCount, weights, morphCount));
        }

        /// <summary>Poses it by a looping clip of its model, or at rest for null.</summary>
        public void Animate(string clip, float seconds, Affine root) =>
            Native.Check(Native.flay_actor_animate(this, Native.BriefUtf8(clip), seconds, &root));

        /// <summary>Says that the next pose is a jump, so that nothing tears.</summary>
        public void Teleport() => Native.Check(Native.flay_actor_teleport(this));

        /// <summary>Steps as many ticks as are due. A <see cref="Crowd"/> is faster for many.</summary>
        public void Advance(double seconds)
        {
            ulong number = Number;
            Native.Check(Native.flay_advance(&number, 1, seconds));
            GC.KeepAlive(this);
        }

        /// <summary>Fills a list with what happened in the last advance and in the calls that led up to it.</summary>
        public void GetEvents(List<ActorEvent> list)
        {
            long count;
            Native.Check(Native.flay_actor_events(this, null, 0, &count));
            if (count > events.Length) events = new ActorEvent[2 * count];
            fixed (ActorEvent* first = events) Native.Check(Native.flay_actor_events(this, first, events.Length, &count));
            list.Clear();
            for (int i = 0; i < count; i++) list.Add(events[i]);
        }

        /// <summary>Gives it a new preset, and reports whether it had to be made anew from its blows for that.</summary>
        public bool Tune(Preset preset)
        {
            Flag remade;
            Native.Check(Native.flay_actor_tune(this, preset, &remade));
            return remade;
        }

        /// <summary>Makes it as it was when new, for reuse.</summary>
        public void Reset() => Native.Check(Native.flay_actor_reset(this));

        public byte[] Save() => Native.List<byte>((bytes, room, count) => Native.flay_actor_save(this, bytes, room, count));

        /// <summary>Takes what an actor of the same preset and model saved.</summary>
        public void Restore(byte[] saved)
        {
            fixed (byte* bytes = saved) Native.Check(Native.flay_actor_restore(this, bytes, Native.Length(saved)));
        }

        /// <summary>Changes or hides a part, as when a helmet comes off.</summary>
        public void SetPartKind(int part, PartKind kind) => Native.Check(Native.flay_actor_set_part_kind(this, part, (int)kind));

        /// <summary>Makes the wounds of a part into holes, as in a cape.</summary>
        public void SetHoles(int part, bool holes) => Native.Check(Native.flay_actor_set_holes(this, part, holes));

        public void SetDrawOptions(DrawOptions options)
        {
            options.Size = (uint)sizeof(DrawOptions);
            Native.Check(Native.flay_actor_set_draw_options(this, &options));
        }

        /// <summary>Gives its guts a plane to land on.</summary>
        public void SetGround(Vec3 point, Vec3 normal) => SetGround(new flay_ground { Point = point, Normal = normal });

        /// <summary>Or a grid of heights above a corner, in rows along +X that follow each other towards +Z.</summary>
        public void SetGround(Vec3 corner, float[] heights, int columns, float spacing)
        {
            long count = Native.Length(heights);
            fixed (float* first = heights)
                SetGround(new flay_ground { Point = corner, Heights = first, HeightCount = count, Columns = columns, Spacing = spacing });
        }

        /// <summary>What else they land on. Keep the order as these move.</summary>
        public void SetColliders(Capsule[] capsules)
        {
            fixed (Capsule* first = capsules) Native.Check(Native.flay_actor_set_colliders(this, first, Native.Length(capsules)));
        }

        void SetGround(flay_ground ground)
        {
            ground.Size = (uint)sizeof(flay_ground);
            Native.Check(Native.flay_actor_set_ground(this, &ground));
        }
    }
}
