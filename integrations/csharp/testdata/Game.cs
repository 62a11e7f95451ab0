using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using Flaybench;

// Uses the binding as a game does. It is compiled without unsafe code.
static class Game
{
    static readonly Ray3 AtChest = new Ray3(new Vec3(0, 1.35f, 3), new Vec3(0, 0, -1));
    static readonly List<ActorEvent> Events = new List<ActorEvent>(64);
    static readonly float[] Floats = new float[1 << 20];
    static readonly byte[] Pixels = new byte[1 << 20], Blow = new byte[Actor.BlowBytes];

    static void Main(string[] arguments)
    {
        using (var preset = Preset.Load("realistic"))
        using (var model = Model.Load("mannequin"))
        using (var actor = new Actor(preset, model))
        {
            model.Prepare(preset);
            TestSkeleton(model, actor);
            TestGarbage(model, actor);
            TestState(preset, model, actor);
            TestMistakes(preset, model);
            TestCollections(preset, model);
        }
        TestFiles(arguments[0]);
    }

    static void TestSkeleton(Model model, Actor actor)
    {
        var bones = model.GetJoints();
        var transforms = bones.Select(bone => bone.Rest).ToArray();
        for (int i = 0; i < bones.Length; i++)
        {
            bones[i].Name = bones[i].Name.Replace(".", "");
            transforms[i].Origin.Z += 0.5f;
        }
        float atRest = actor.Pick(AtChest).Spot.Position.Z;
        using (var skeleton = new Skeleton(model, bones))
        {
            Expect(skeleton.GetMatches().SequenceEqual(Enumerable.Range(0, bones.Length)));
            actor.Pose(skeleton, Affine.Identity, transforms);
        }
        var impact = actor.Shoot(AtChest, new Weapon { RadiusMM = 20, DepthMM = 200 });
        Expect(impact.Landed && impact.Spot.Region == Region.Torso && Math.Abs(impact.Spot.Position.Z - atRest - 0.5f) < 1e-4f);
        Expect(model.GetParts()[actor.StruckPart].Kind == PartKind.Flesh && model.GetPartSource(actor.StruckPart).Skinned);
        Expect(model.GetBinds().All(bind => bind.Joint < bones.Length));
        actor.Advance(0.02);
        actor.GetEvents(Events);
        Expect(Events.Any(e => e.Kind == EventKind.BoneExposed));
    }

    static void TestGarbage(Model model, Actor actor)
    {
        var crowd = new Crowd { Actors = { actor } };
        var transforms = model.GetJoints().Select(joint => joint.Rest).ToArray();
        using (var changes = new Changes())
        using (var skeleton = new Skeleton(model, model.GetJoints()))
        {
            long before = 0, read = 0;
            for (int frame = 0; frame < 60; frame++)
            {
                if (frame == 20) before = GC.GetAllocatedBytesForCurrentThread();
                actor.Animate("walk", frame / 60f, Affine.Identity);
                actor.Pose(skeleton, Affine.Identity, transforms);
                actor.SetGround(new Vec3(), new Vec3(0, 1, 0));
                if (frame % 15 == 0)
                {
                    actor.Shoot(AtChest, "pistol");
                    actor.Strike(Blow, actor.WriteBlow("belly", Blow), "knife");
                    actor.Spill(1, 7);
                }
                crowd.Advance(0.01);
                crowd.Ration(1);
                actor.GetEvents(Events);
                changes.Draw(actor);
                read += ReadAll(changes);
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before && read > 100000);
            Expect(Blow.Clone() != null && GC.GetAllocatedBytesForCurrentThread() > before); // so the count does see garbage

            var old = changes.Data;
            changes.Draw(actor);
            Throws<InvalidOperationException>("earlier draw", () => old.ToArray());
            Throws<ArgumentOutOfRangeException>("index", () => changes.Pool.GetBlock(changes.Pool.BlockCount, out _));
            Throws<ArgumentException>("are needed", () => changes.Data.CopyTo(new float[1]));
        }
    }

    static long ReadAll(Changes changes)
    {
        long bytes = changes.Removed.Bytes + changes.Skin.Bytes;
        for (int i = 0; i < changes.MeshCount; i++)
        {
            var mesh = changes.GetMesh(i);
            for (int attribute = 0; attribute < mesh.AttributeCount; attribute++)
            {
                var values = mesh.GetAttribute(attribute, out string name, out int components);
                values.CopyTo(Floats);
                bytes += values.Bytes;
                Expect(attribute > 0 || name == "POSITION" && components == 3 && Math.Abs(Floats[1]) < 2);
            }
            if (mesh.Part < 0) mesh.Textures.GetPixels(0, 0, out _, out _).CopyTo(Pixels);
        }
        for (int i = 0; i < changes.TrimCount; i++) bytes += changes.GetTrim(i, out _).Bytes;
        for (int i = 0; i < changes.Pool.BlockCount; i++) changes.Pool.GetBlock(i, out _).CopyTo(Pixels);
        changes.Data.CopyTo(Floats);
        return bytes;
    }

    static void TestState(Preset preset, Model model, Actor actor)
    {
        using (var twin = new Actor(preset, model))
        using (var thin = Preset.Parse("thin", Json("'extends': 'realistic', 'layers': {'torso': {'fat_mm': 1}}")))
        {
            ulong unhurt = twin.Digest;
            twin.Restore(actor.Save());
            Expect(twin.Digest == actor.Digest && twin.Digest != unhurt && actor.Cost.MeshBytes > 0);
            Expect(!actor.Tune(preset) && actor.Tune(thin));
            twin.Reset();
            Expect(twin.Digest == unhurt);
        }
    }

    static void TestMistakes(Preset preset, Model model)
    {
        var actor = new Actor(preset, model);
        Throws<FlaybenchException>("pistol", () => actor.Shoot(AtChest, "pistl"));
        Throws<FlaybenchException>("Zoë", () => Preset.Load("Zoë.json"));
        Throws<FlaybenchException>("junk", () => Model.Parse("junk", new byte[9]));
        Throws<ArgumentException>("NUL", () => Preset.Load("human\0.json"));
        Throws<ArgumentOutOfRangeException>("length", () => actor.Strike(new byte[1], 2, "pistol"));
        Throws<ArgumentNullException>("", () => new Actor(null, model).Dispose());
        actor.Dispose();
        actor.Dispose();
        Throws<ObjectDisposedException>("", () => actor.Reset());
        Throws<ObjectDisposedException>("", () => actor.Advance(1));
    }

    // Mono stops threads with signals, also inside the library, and finalizes handles on a thread of its own.
    static void TestCollections(Preset preset, Model model)
    {
        var worker = new Thread(() =>
        {
            for (int i = 0; i < 20; i++) Expect(new Actor(preset, model).Shoot(AtChest, "shotgun").Landed);
        });
        worker.Start();
        while (!worker.Join(1)) GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void TestFiles(string folder)
    {
        byte[] child = Json("'extends': 'base.json'"), parent = Json("'flay': {'seed': 5}");
        using (var preset = Preset.Parse("pack/child.json", child, path => path == "pack/base.json" ? parent : null))
            Expect(preset.Get("flay.seed").Single() == 5);
        Throws<FlaybenchException>("no such file", () => Preset.Parse("child.json", child));
        Throws<IOException>("torn", () => Preset.Parse("child.json", child, path => throw new IOException("torn")));

        string file = Path.Combine(folder, "für Zoë.json");
        File.WriteAllBytes(file, parent);
        using (var watcher = new Watcher(file))
        using (var preset = watcher.Poll())
        using (var playback = Playback.Parse("script", Json("'ticks': 9"), preset))
            Expect(preset.Get("flay.seed").Single() == 5 && playback.Ticks == 9 && playback.GetModel() == null);
    }

    static byte[] Json(string keys) => Encoding.UTF8.GetBytes(("{'format': 2, " + keys + "}").Replace('\'', '"'));

    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"the expectation on line {line} failed");
    }

    static void Throws<T>(string words, Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T fault) when (fault.Message.Contains(words))
        {
            return;
        }
        Expect(false, line);
    }
}
