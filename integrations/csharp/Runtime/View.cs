using System;
using System.Runtime.InteropServices;

namespace Flaybench
{
    /// <summary>Items in the library's memory. Once their <see cref="Changes"/> has drawn again, reading them throws.</summary>
    public unsafe struct View<T> where T : struct
    {
        static readonly int ItemBytes = Marshal.SizeOf<T>();

        readonly Lease lease;
        readonly void* first;

        internal View(Lease lease, void* first, long count)
        {
            this.lease = lease;
            this.first = first;
            Count = first == null ? 0 : (int)count;
        }

        public int Count { get; }

        public long Bytes => (long)Count * ItemBytes;

        /// <summary>For an engine's calls that upload from a pointer.</summary>
        public IntPtr Address
        {
            get
            {
                lease.Check();
                return (IntPtr)first;
            }
        }

        /// <summary>Copies the items to the start of an array.</summary>
        public void CopyTo(T[] items)
        {
            if (items.Length < Count) throw new ArgumentException($"the array holds {items.Length} items, and {Count} are needed");
            using (var pin = new Pin(items)) Buffer.MemoryCopy((void*)Address, pin.Address, Bytes, Bytes);
            lease.Check(); // which also keeps the owner alive
        }

        public T[] ToArray()
        {
            var items = new T[Count];
            CopyTo(items);
            return items;
        }
    }

    /// <summary>The right to read what one draw gave.</summary>
    internal struct Lease
    {
        public Changes Owner;
        public long Draw;

        public void Check()
        {
            if (Owner == null || Owner.IsClosed || Owner.Draws != Draw)
                throw new InvalidOperationException("this belongs to an earlier draw, or to changes that were disposed of");
        }

        /// <summary>Returns an index that may be read.</summary>
        public int Check(int index, long count)
        {
            Check();
            return index >= 0 && index < count ? index : throw new ArgumentOutOfRangeException(nameof(index));
        }
    }
}
