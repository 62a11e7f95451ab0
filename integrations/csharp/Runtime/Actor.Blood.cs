using System.Collections.Generic;

namespace Flaybench
{
    public sealed unsafe partial class Actor
    {
        Landing[] landings = new Landing[32];

        /// <summary>Its flowing blood in figures, which are zero under a preset without any.</summary>
        public BloodStats Blood
        {
            get
            {
                var blood = new BloodStats { Size = (uint)sizeof(BloodStats) };
                Native.Check(Native.flay_actor_blood(this, &blood));
                return blood;
            }
        }

        /// <summary>Fills a list with the blood that reached the ground in the last advance, for your own decals.</summary>
        public void GetLandings(List<Landing> list)
        {
            long count;
            Native.Check(Native.flay_actor_landings(this, null, 0, &count));
            if (count > landings.Length) landings = new Landing[2 * count];
            landings[0].Size = (uint)sizeof(Landing);
            fixed (Landing* first = landings) Native.Check(Native.flay_actor_landings(this, first, landings.Length, &count));
            list.Clear();
            for (int i = 0; i < count; i++) list.Add(landings[i]);
        }
    }
}
