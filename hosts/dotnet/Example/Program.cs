// Gives a story's player some commands, and prints what they see and hear.
//
//     dotnet run --project hosts/dotnet/Example -- haunt-scene "follow Sally" "go to the library"

using Callboard;
using Callboard.Protocol;

try
{
    using var drama = new Drama(args.FirstOrDefault("haunt-scene"));
    foreach (string command in args.Skip(1).DefaultIfEmpty("look"))
    {
        Console.WriteLine($"> {command} {drama.Command(command).Message}");
        Print(drama.Step(30).Events);
    }
    return 0;
}
catch (CallboardException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}

static void Print(IEnumerable<Event> events)
{
    foreach (Event happened in events)
    {
        if (happened is SayEvent { Witnesses.Count: > 0 } said)
        {
            Console.WriteLine($"{said.Who}: {said.Text}");
        }
        else if (happened is NarrationEvent narration)
        {
            Console.WriteLine(narration.Text);
        }
    }
}
