using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Flaybench
{
    /// <summary>The tuning of a body, as the workbench saves it.</summary>
    public sealed unsafe class Preset : Handle
    {
        static readonly ReadFile Callback = Read;
        static readonly IntPtr CallbackAddress = Marshal.GetFunctionPointerForDelegate(Callback);

        internal Preset(ulong number) : base(number) { }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte ReadFile(IntPtr user, byte* path, void** data, long* size);

        public static Preset Load(string builtinOrPath) =>
            new Preset(Native.Create(made => Native.flay_preset_load(Native.Utf8(builtinOrPath), made)));

        /// <summary>
        /// Reads a preset from memory. Its parents and images are asked of read, by paths joined to the
        /// folder of path; null means that there is no such file.
        /// </summary>
        public static Preset Parse(string path, byte[] json, Func<string, byte[]> read = null)
        {
            var reader = new Reader { Read = read };
            var user = GCHandle.Alloc(reader);
            ulong made;
            Status status;
            try
            {
                fixed (byte* text = json)
                {
                    void* address = (void*)GCHandle.ToIntPtr(user);
                    status = Native.flay_preset_parse_with(Native.Utf8(path), text, Native.Length(json), CallbackAddress, address, &made);
                }
            }
            finally
            {
                reader.Hold(null);
                user.Free();
            }
            reader.Fault?.Throw();
            Native.Check(status);
            return new Preset(made);
        }

        /// <summary>A parameter by its key, such as "flay.seed": three values for a colour, else one.</summary>
        public double[] Get(string key) =>
            Native.List<double>((values, room, count) => Native.flay_preset_get(this, Native.Utf8(key), (double*)values, room, count));

        [MonoPInvokeCallback(typeof(ReadFile))]
        static byte Read(IntPtr user, byte* path, void** data, long* size)
        {
            var reader = (Reader)GCHandle.FromIntPtr(user).Target;
            try
            {
                byte[] file = reader.Read?.Invoke(Native.Text(path));
                *data = reader.Hold(file);
                *size = Native.Length(file);
                return file == null ? (byte)0 : (byte)1;
            }
            catch (Exception fault) // which must not unwind through the library
            {
                reader.Fault = ExceptionDispatchInfo.Capture(fault);
                return 0;
            }
        }

        sealed class Reader
        {
            public Func<string, byte[]> Read;
            public ExceptionDispatchInfo Fault;
            Pin? held;

            public void* Hold(byte[] file)
            {
                held?.Dispose();
                held = file == null ? (Pin?)null : new Pin(file);
                return file == null ? null : held.Value.Address;
            }
        }

        /// <summary>IL2CPP looks for an attribute of this name on a method that C calls.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type signature) { }
        }
    }

    /// <summary>Follows a preset's file, with its parents and images.</summary>
    public sealed unsafe class Watcher : Handle
    {
        public Watcher(string path) : base(Native.Create(made => Native.flay_watch(Native.Utf8(path), made))) { }

        /// <summary>A new version, or null. The first is the file as it was found. A bad one throws, once.</summary>
        public Preset Poll()
        {
            ulong made;
            Native.Check(Native.flay_watcher_poll(this, &made));
            return made == 0 ? null : new Preset(made);
        }
    }
}
