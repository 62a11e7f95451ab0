using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Flaybench
{
    /// <summary>A call that failed, and so changed nothing.</summary>
    public sealed class FlaybenchException : Exception
    {
        internal FlaybenchException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }

    /// <summary>Something that the library holds. Dispose of handles in any order.</summary>
    public class Handle : SafeHandle
    {
        internal static readonly Handle None = new Handle(0);

        internal Handle(ulong number) : base(IntPtr.Zero, true) => SetHandle(new IntPtr((long)number));

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal ulong Number => IsClosed ? throw new ObjectDisposedException(GetType().Name) : (ulong)(long)handle;

        protected override bool ReleaseHandle() => Native.flay_release((ulong)(long)handle) == Status.Ok;
    }

    internal static unsafe partial class Native
    {
        const string Library = "flaybench";

        static readonly Dictionary<long, string> Names = new Dictionary<long, string>();
        [ThreadStatic] static byte[] scratch;

        static Native()
        {
            if (IntPtr.Size != 8) throw new PlatformNotSupportedException("Flaybench needs a 64-bit process");
        }

        internal delegate Status Creator(ulong* handle);
        internal delegate Status Lister(void* buffer, long capacity, long* count);

        internal static void Check(Status status)
        {
            if (status != Status.Ok) throw new FlaybenchException(status, Text(flay_last_error()));
        }

        internal static ulong Create(Creator create)
        {
            ulong handle;
            Check(create(&handle));
            return handle;
        }

        /// <summary>Asks for a count, and then for the items. The first says how large they are, if it has a size.</summary>
        internal static T[] List<T>(Lister list, T first = default(T)) where T : struct
        {
            long count;
            Check(list(null, 0, &count));
            var items = new T[count];
            if (count == 0) return items;
            items[0] = first;
            using (var pin = new Pin(items)) Check(list(pin.Address, count, &count));
            return items;
        }

        internal static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(Whole(text) + "\0");

        /// <summary>Utf8 without garbage, in memory that this thread's next call reuses.</summary>
        internal static byte[] BriefUtf8(string text)
        {
            if (text == null) return null;
            int room = 3 * text.Length + 1;
            if (scratch == null || scratch.Length < room) scratch = new byte[2 * room];
            scratch[Encoding.UTF8.GetBytes(Whole(text), 0, text.Length, scratch, 0)] = 0;
            return scratch;
        }

        static string Whole(string text) => text.IndexOf('\0') < 0 ? text : throw new ArgumentException("C would end the text at its NUL");

        internal static string Text(byte* letters)
        {
            int length = 0;
            while (letters[length] != 0) length++;
            return Encoding.UTF8.GetString(letters, length);
        }

        /// <summary>Text for one of the library's lasting names, made only once.</summary>
        internal static string Name(byte* letters)
        {
            lock (Names)
            {
                if (!Names.TryGetValue((long)letters, out string name)) Names[(long)letters] = name = Text(letters);
                return name;
            }
        }

        internal static long Length(Array items) => items == null ? 0 : items.LongLength;
    }

    /// <summary>Holds an array still, where its type is not known well enough for "fixed".</summary>
    internal unsafe struct Pin : IDisposable
    {
        GCHandle handle;

        public Pin(Array items) => handle = GCHandle.Alloc(items, GCHandleType.Pinned);

        public void* Address => (void*)handle.AddrOfPinnedObject();

        public void Dispose() => handle.Free();
    }

    /// <summary>Holds the texts of a list of structs for one call.</summary>
    internal sealed unsafe class Texts : IDisposable
    {
        readonly List<Pin> pins = new List<Pin>();

        public byte* Add(string text)
        {
            pins.Add(new Pin(Native.Utf8(text ?? "")));
            return (byte*)pins[pins.Count - 1].Address;
        }

        public void Dispose() => pins.ForEach(pin => pin.Dispose());
    }
}
