using System;

namespace Flaybench
{
    public sealed unsafe partial class Actor
    {
        /// <summary>The most bytes that a blow takes.</summary>
        public const int BlowBytes = Native.BlowBytes;

        /// <summary>The part that the latest blow landed on, or -1 after a miss.</summary>
        public int StruckPart
        {
            get
            {
                int part, kind;
                Native.Check(Native.flay_actor_struck_part(this, &part, &kind));
                return part;
            }
        }

        /// <summary>A miss is no failure: see <see cref="Impact.Landed"/>.</summary>
        public Impact Shoot(Ray3 ray, Weapon weapon)
        {
            Impact impact;
            fixed (byte* name = Native.BriefUtf8(weapon.Name))
            {
                var used = WeaponOf(weapon, name);
                Native.Check(Native.flay_actor_shoot(this, &ray, &used, &impact));
            }
            return impact;
        }

        public Impact Slash(Ray3 from, Ray3 to, Weapon weapon)
        {
            Impact impact;
            fixed (byte* name = Native.BriefUtf8(weapon.Name))
            {
                var used = WeaponOf(weapon, name);
                Native.Check(Native.flay_actor_slash(this, &from, &to, &used, &impact));
            }
            return impact;
        }

        /// <summary>Finds where a ray would land, and does no harm.</summary>
        public Impact Pick(Ray3 ray)
        {
            Impact impact;
            Native.Check(Native.flay_actor_pick(this, &ray, &impact));
            return impact;
        }

        /// <summary>Writes a blow that is the same in any pose and on any machine, and returns its length. It does no harm.</summary>
        public int WriteBlow(Aim aim, byte[] blow)
        {
            long count;
            fixed (byte* at = Native.BriefUtf8(aim.At), bytes = blow)
            {
                var given = new flay_aim
                {
                    Size = (uint)sizeof(flay_aim), At = at,
                    Along = aim.Along, AroundDegrees = aim.AroundDegrees, SlashDegrees = aim.SlashDegrees,
                };
                Native.Check(Native.flay_actor_aim(this, &given, bytes, Native.Length(blow), &count));
            }
            return (int)count;
        }

        /// <summary>The same for a shot. A miss has no bytes.</summary>
        public int WriteBlow(Ray3 ray, byte[] blow)
        {
            long count;
            fixed (byte* bytes = blow) Native.Check(Native.flay_actor_rest_shot(this, &ray, bytes, Native.Length(blow), &count));
            return (int)count;
        }

        /// <summary>The same for a slash.</summary>
        public int WriteBlow(Ray3 from, Ray3 to, byte[] blow)
        {
            long count;
            fixed (byte* bytes = blow) Native.Check(Native.flay_actor_rest_slash(this, &from, &to, bytes, Native.Length(blow), &count));
            return (int)count;
        }

        /// <summary>Lands such a blow. The bytes may come from anyone: bad ones throw.</summary>
        public Impact Strike(byte[] blow, int length, Weapon weapon)
        {
            if (length < 0 || length > Native.Length(blow)) throw new ArgumentOutOfRangeException(nameof(length));
            Impact impact;
            fixed (byte* name = Native.BriefUtf8(weapon.Name), bytes = blow)
            {
                var used = WeaponOf(weapon, name);
                Native.Check(Native.flay_actor_strike(this, bytes, length, &used, &impact));
            }
            return impact;
        }

        /// <summary>Lets strands of gut out of the latest wound.</summary>
        public void Spill(int count, uint seed)
        {
            var spill = new flay_spill { AtWound = true, Count = count, Seed = seed };
            Native.Check(Native.flay_actor_spill(this, &spill));
        }

        /// <summary>Strands count from 0 in the order spilled. An index out of range is ignored.</summary>
        public void CutStrand(int strand, int segment) => Native.Check(Native.flay_actor_cut_strand(this, strand, segment));

        public void CutLink(int strand, int link) => Native.Check(Native.flay_actor_cut_link(this, strand, link));

        public void Grab(int strand, int node, Vec3 pullTo) => Native.Check(Native.flay_actor_grab(this, strand, node, &pullTo));

        public void LetGo() => Native.Check(Native.flay_actor_let_go(this));

        public void ClearGuts() => Native.Check(Native.flay_actor_clear_guts(this));

        static flay_weapon WeaponOf(Weapon weapon, byte* name) =>
            new flay_weapon { Name = name, RadiusMM = weapon.RadiusMM, DepthMM = weapon.DepthMM };
    }
}
