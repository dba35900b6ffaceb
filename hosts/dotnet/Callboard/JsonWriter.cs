using System.Collections;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Callboard;

/// <summary>Writes requests, whatever the thread's culture.</summary>
internal static class JsonWriter
{
    private static readonly Regex NeedsEscape = new(@"[\x00-\x1f""\\]");

    public static string Write(object? value) => value switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string text => $"\"{NeedsEscape.Replace(text, found => $"\\u{(int)found.Value[0]:x4}")}\"",
        Enum word => Write(Regex.Replace(word.ToString(), @"\B[A-Z]", "_$0").ToLowerInvariant()),
        float number => Write((double)number),
        double number when double.IsFinite(number) => number.ToString("G17", CultureInfo.InvariantCulture),
        int or uint or long or ulong or short or byte or decimal => Convert.ToString(value, CultureInfo.InvariantCulture),
        IParameter record => Write(record.Fields()),
        IDictionary record => WriteRecord(record.Keys.Cast<string>().Select(name => (name, record[name]))!),
        IEnumerable<KeyValuePair<string, string>> record => WriteRecord(record.Select(it => (it.Key, (object?)it.Value))),
        IEnumerable items => $"[{string.Join(',', items.Cast<object?>().Select(Write))}]",
        _ => throw new ArgumentException($"{value} cannot be written as JSON", nameof(value)),
    };

    private static string WriteRecord(IEnumerable<(string Name, object? Value)> fields) =>
        $"{{{string.Join(',', fields.Select(field => $"{Write(field.Name)}:{Write(field.Value)}"))}}}";
}
