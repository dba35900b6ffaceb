// The tests, the conformance suite's relay and the benchmark, in one program that both Mono and .NET can run.

using Tests;

Action run = args.FirstOrDefault() switch
{
    "test" => () => DramaTests.RunAll(story: args[1]),
    "relay" => Relay.Run,
    "bench" => FrameCost.Print,
    _ => throw new ArgumentException("say `test STORY`, `relay` or `bench`"),
};
run();
