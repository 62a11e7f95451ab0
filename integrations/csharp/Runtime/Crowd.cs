using System;
using System.Collections.Generic;

namespace Flaybench
{
    /// <summary>Actors that advance together, which is faster and gives the same result.</summary>
    public sealed unsafe class Crowd
    {
        ulong[] numbers = Array.Empty<ulong>();

        /// <summary>Remove an actor before disposing of it.</summary>
        public List<Actor> Actors { get; } = new List<Actor>();

        public void Advance(double seconds)
        {
            fixed (ulong* first = Numbers()) Native.Check(Native.flay_advance(first, Actors.Count, seconds));
            GC.KeepAlive(this);
        }

        /// <summary>Call it before drawing: of the actors with new wounds, only the limit that have waited longest send them.</summary>
        public void Ration(int limit)
        {
            fixed (ulong* first = Numbers()) Native.Check(Native.flay_ration(first, Actors.Count, limit));
            GC.KeepAlive(this);
        }

        ulong[] Numbers()
        {
            if (numbers.Length < Actors.Count) numbers = new ulong[Actors.Capacity];
            for (int i = 0; i < Actors.Count; i++) numbers[i] = Actors[i].Number;
            return numbers;
        }
    }
}
