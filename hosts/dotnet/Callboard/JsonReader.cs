using System.Globalization;
using System.Text.RegularExpressions;

namespace Callboard;

/// <summary>
/// Reads the C library's replies, which are always sound and have no spaces between their parts. System.Text.Json is not
/// in .NET Standard 2.1, and a Unity project would have to bring it and its dependencies in by hand.
/// </summary>
internal sealed class JsonReader(string text)
{
    private int next;

    public static object? Parse(string text) => new JsonReader(text).ReadValue();

    private object? ReadValue() => text[next] switch
    {
        '{' => ReadRecord(),
        '[' => ReadList(),
        '"' => ReadString(),
        't' => Skip("true", true),
        'f' => Skip("false", false),
        'n' => Skip("null", null),
        _ => ReadNumber(),
    };

    private Dictionary<string, object?> ReadRecord()
    {
        var record = new Dictionary<string, object?>();
        while (HasItemBefore('}'))
        {
            string name = ReadString();
            next += ":".Length;
            record[name] = ReadValue();
        }
        return record;
    }

    private List<object?> ReadList()
    {
        var list = new List<object?>();
        while (HasItemBefore(']'))
        {
            list.Add(ReadValue());
        }
        return list;
    }

    /// <summary>Passes over an opening bracket or a comma, or else the closing bracket.</summary>
    private bool HasItemBefore(char closing)
    {
        if (text[next] != closing && text[++next] != closing)
        {
            return true;
        }
        next++;
        return false;
    }

    private string ReadString()
    {
        int start = ++next;
        while (text[next] != '"')
        {
            next += text[next] == '\\' ? 2 : 1;
        }
        // Each of JSON's escapes means the same in a regular expression.
        return Regex.Unescape(text[start..next++]);
    }

    private double ReadNumber()
    {
        int start = next;
        while (text[next] is not (',' or ']' or '}'))
        {
            next++;
        }
        return double.Parse(text.AsSpan(start, next - start), NumberStyles.Float, CultureInfo.InvariantCulture);
    }

    private object? Skip(string word, object? value)
    {
        next += word.Length;
        return value;
    }
}
