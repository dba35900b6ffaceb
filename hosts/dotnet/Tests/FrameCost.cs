using System.Diagnostics;
using Callboard;
using Callboard.Protocol;

namespace Tests;

/// <summary>What a frame costs through C#. docs/performance.md has the method.</summary>
internal static class FrameCost
{
    private const int Tries = 7;
    private const int Frames = 3600;

    public static void Print()
    {
        double least = Enumerable.Range(0, Tries).Min(_ => SecondsToPlay());
        Console.WriteLine($"a frame: {least / Frames * 1e6:F0} us");
    }

    private static double SecondsToPlay()
    {
        using var drama = new Drama("haunt-scene", director: Mode.None);
        TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime;
        for (int frame = 0; frame < Frames; frame++)
        {
            drama.Step(1.0 / 60);
            drama.Frame();
        }
        return (Process.GetCurrentProcess().TotalProcessorTime - start).TotalSeconds;
    }
}
