namespace Callboard;

/// <summary>What the generated types read their fields with.</summary>
internal static class Json
{
    /// <summary>Null if the field is null or was left out.</summary>
    public static object? Field(object? record, string name) =>
        ((Dictionary<string, object?>)record!).GetValueOrDefault(name);

    public static IReadOnlyList<T> List<T>(object? list, Converter<object?, T> read) =>
        list is List<object?> items ? items.ConvertAll(read) : Array.Empty<T>();

    public static IReadOnlyDictionary<string, T> Map<T>(object? map, Func<object?, T> read) =>
        ((Dictionary<string, object?>)map!).ToDictionary(entry => entry.Key, entry => read(entry.Value));

    /// <summary>The protocol has <c>low_weight</c> for what C# calls <c>LowWeight</c>.</summary>
    public static T Word<T>(object? word) where T : struct =>
        Enum.Parse<T>(((string)word!).Replace("_", ""), ignoreCase: true);
}

/// <summary>A generated type that is sent as a parameter.</summary>
internal interface IParameter
{
    Dictionary<string, object?> Fields();
}
