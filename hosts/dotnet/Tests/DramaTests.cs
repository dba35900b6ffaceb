using System.Globalization;
using System.Runtime.CompilerServices;
using Callboard;
using Callboard.Protocol;

namespace Tests;

/// <summary>A plain program, so that Mono and .NET run the same tests and no package is needed.</summary>
internal static class DramaTests
{
    public static void RunAll(string story)
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        commas.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.CurrentCulture = commas;

        ParametersAndResultsHaveTypes(story);
        RequestsAreToldApartByTheirClasses(story);
        FailuresAreExceptions(story);
        ThreadsCanShareADrama(story);
        Console.WriteLine("4 passed");
    }

    private static void ParametersAndResultsHaveTypes(string story)
    {
        using var drama = new Drama(story, seed: ulong.MaxValue, strict: true);
        Expect(drama.Describe().Title == "Le Phare 灯台");
        drama.Set("lamps", -0.1);
        Expect(drama.Get("lamps").Value is -0.1);
        drama.Set("lamps", 2);
        Expect(drama.BringOn("gull", at: "shore").Id == "gull_1");
        Expect(drama.Act("go", new Dictionary<string, string> { ["goal"] = "tower" }).Status == ReplyStatus.Ok);
        drama.Track(bodies: [new TrackedBody("visitor", 8.25, 2.5, facing: -1.5)]);
        Expect(drama.Frame().Characters[0] is { Facing: -1.5, Speech: null } pose && pose.Position[0] == 8.25);

        StepResult stepped = drama.Step(120);
        Expect(stepped.Ended && stepped.Events.OfType<SayEvent>().Any(it => it.Text == "Ça va? Mind the \"step\" \\ 🕯"));
        Expect(drama.State().Plot.All(point => point.Status == PointStatus.Done));
    }

    private static void RequestsAreToldApartByTheirClasses(string story)
    {
        using var drama = new Drama(story, director: Mode.None);
        drama.Own("keeper");
        drama.Direct("keeper", "go_to(shore)", urgent: true);
        MoveRequestEvent move = drama.Step(1).Events.OfType<MoveRequestEvent>().Last();
        Expect(move is { Type: "request", Kind: "move", Who: "keeper", X: < 5, Witnesses.Count: 0 });
        Expect(drama.Requests().Requests.OfType<MoveRequest>().Single().Id == move.Id);
        drama.Finish(move.Id, ok: true);
    }

    private static void FailuresAreExceptions(string story)
    {
        var files = new Dictionary<string, byte[]> { ["a.ron"] = "Story(format: 1, titel: 2)"u8.ToArray() };
        Expect(Thrown(() => _ = new Drama("a.ron", files: files)) is StoryException error && error.Message.Contains("a.ron:1"));
        var drama = new Drama(story);
        Expect(Thrown(() => drama.Signal("\0\n\b\"/\\")) is ProtocolException { Code: -32602, Message: "no signal is called `\0\n\b\"/\\`" });
        Expect(Thrown(() => drama.Step(double.NaN)) is ArgumentException);
        drama.Dispose();
        drama.Dispose();
        Expect(Thrown(() => drama.State()) is ObjectDisposedException);
    }

    private static void ThreadsCanShareADrama(string story)
    {
        using var drama = new Drama(story, director: Mode.None);
        var times = Enumerable.Range(0, 200).AsParallel().Select(_ => (int)drama.Step(1).T).ToList();
        Expect(times.OrderBy(time => time).SequenceEqual(Enumerable.Range(1, 200)));
    }

    private static Exception? Thrown(Action action)
    {
        try
        {
            action();
            return null;
        }
        catch (Exception thrown)
        {
            return thrown;
        }
    }

    private static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"line {line} of DramaTests.cs does not hold");
        }
    }
}
