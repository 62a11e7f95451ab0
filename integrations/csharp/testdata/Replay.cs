using System;
using System.Linq;
using Flaybench;

// Prints the digest of each script after the preset, played at 50 frames a second.
static class Replay
{
    static void Main(string[] arguments)
    {
        using (var preset = Preset.Load(arguments[0]))
        {
            foreach (string script in arguments.Skip(1))
            {
                using (var playback = new Playback(script, preset))
                using (var actor = playback.CreateActor())
                {
                    while (actor.Tick < playback.Ticks) actor.Advance(0.02);
                    Console.WriteLine($"{actor.Digest:x16}");
                }
            }
        }
    }
}
