using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

// Prints each struct's name, size and offsets.
static class Layouts
{
    static void Main()
    {
        const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        foreach (var type in typeof(Flaybench.Vec3).Assembly.GetTypes().Where(t => t.IsValueType && !t.IsEnum && !t.IsGenericType))
        {
            var fields = type.GetFields(all);
            if (type.IsNested || !fields.All(field => field.IsPublic || field.IsAssembly) || type.Name == "Lease") continue;
            var offsets = fields.Select(field => Marshal.OffsetOf(type, field.Name));
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)} {string.Join(" ", offsets)}");
        }
    }
}
