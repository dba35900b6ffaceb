using System.Reflection;
using System.Text;
using Callboard;
using Callboard.Protocol;

namespace Tests;

/// <summary>The C# host, for the conformance suite: a line of options, and then a reply for each line of request.</summary>
internal static class Relay
{
    public static void Run()
    {
        using var input = new StreamReader(Console.OpenStandardInput());
        using var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        object? options = JsonReader.Parse(input.ReadLine()!);
        using var drama = new Drama(
            (string)Json.Field(options, "story")!,
            (ulong)(double)Json.Field(options, "seed")!,
            Json.Word<Mode>(Json.Field(options, "director")),
            files: Json.Field(options, "files") is { } files ? Json.Map(files, Bytes) : null,
            strict: true);
        while (input.ReadLine() is { } request)
        {
            string reply = drama.Ask(request);
            ReadAsTypes(request, Json.Field(JsonReader.Parse(reply), "result"));
            output.WriteLine(reply);
        }
    }

    private static byte[] Bytes(object? contents) => contents is string text
        ? Encoding.UTF8.GetBytes(text)
        : Convert.FromBase64String((string)Json.Field(contents, "base64")!);

    /// <summary>Throws if the typed method for this request could not have read its result.</summary>
    private static void ReadAsTypes(string request, object? result)
    {
        if (result is not null)
        {
            string name = ((string)Json.Field(JsonReader.Parse(request), "method")!).Replace("_", "").Replace("rpc.", "");
            Type type = typeof(Drama).GetMethods().Single(it => it.Name.Equals(name, StringComparison.OrdinalIgnoreCase)).ReturnType;
            type.GetMethod("Read", BindingFlags.Static | BindingFlags.NonPublic)?.Invoke(null, [result]);
        }
    }
}
