package io.footfall.line;

import io.footfall.batch.Bytes;
import io.footfall.format.Escaping;
import io.footfall.format.Presets;
import io.footfall.format.Template;
import io.footfall.format.W3cFormat;
import io.footfall.settings.FormatSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a line in whichever format fits it. Formats are tried in one fixed order, and nothing but a
 * W3C header carries over from other lines, so it does not matter how a log was cut.
 */
public final class LineParser {
  private static final Literal DOCKER = new Literal("{\"log\":\"");
  private static final int MOST_PREFIXES = 4;

  private final FormatSettings formats;
  private final LoggedLine fields = new LoggedLine();
  private final FoundFields found;
  private final FormatReader combined = new CombinedReader(fields);
  private final FormatReader[] ownTemplates;
  private final FormatReader[] ownMappings;
  private final Unescaper unwrapped = new Unescaper();

  // These are made when a line first needs them, which a combined log never does.
  private FormatReader @Nullable [] presets;
  private FormatReader @Nullable [] withoutHeader;
  private @Nullable FormatReader classicBalancer;
  private @Nullable FormatReader usualJson;
  private @Nullable HeaderReaders headerReaders;

  private FormatReader nearest = combined;
  private RejectReason nearestReason = RejectReason.BAD_CLIENT;
  private int nearestPosition;
  private int nearestRank;
  private boolean nearestCutShort;

  private record HeaderReaders(String header, FormatReader spaces, FormatReader tabs) {}

  /** Also keeps the value of a cookie, where a format logs it as a field of its own. */
  public LineParser(FormatSettings formats, @Nullable String cookieName) {
    this.formats = formats;
    this.found = new FoundFields(fields, cookieName, formats.haproxyCaptures());
    this.ownTemplates = readers(formats.templates(), true);
    this.ownMappings = new FormatReader[formats.mappings().size()];
    for (int i = 0; i < ownMappings.length; i++) {
      ownMappings[i] =
          new JsonReader(formats.mappings().get(i), formats.localZone(), fields, found);
    }
  }

  public LineParser(FormatSettings formats) {
    this(formats, null);
  }

  /** Parses the line that a reader is at. */
  public @Nullable RejectReason parse(LineReader line) {
    return parse(line.header(), line.bytes(), line.start(), line.end());
  }

  /** Parses a line that is under no header. */
  public @Nullable RejectReason parse(byte[] bytes, int from, int to) {
    return parse(null, bytes, from, to);
  }

  /**
   * Returns null if the line is a hit, whose fields are then in {@link #fields}.
   *
   * @param header as {@link LineReader#header} gives it
   */
  public @Nullable RejectReason parse(@Nullable String header, byte[] bytes, int from, int to) {
    nearestRank = -1;
    if (to - from > LineReader.LIMIT) {
      remember(combined, RejectReason.TOO_LONG, from, false);
      return RejectReason.TOO_LONG;
    }
    boolean hit =
        DOCKER.isAt(bytes, from, to)
            ? readFromDocker(header, bytes, from, to)
            : readBehindPrefixes(header, bytes, from, to);
    if (hit) {
      return null;
    }
    fields.cutShort = nearestCutShort;
    return nearestReason;
  }

  public LoggedLine fields() {
    return fields;
  }

  /** The name of the format that came nearest to the last rejected line. */
  public String nearestFormat() {
    return nearest.name();
  }

  /** Whether that line looked like that format at all. */
  public boolean recognised() {
    return nearestRank > 0;
  }

  /** Where in its buffer that line stopped matching that format. */
  public int position() {
    return nearestPosition;
  }

  /** Docker's json-file driver makes each line a JSON string. */
  private boolean readFromDocker(@Nullable String header, byte[] line, int from, int to) {
    int start = from + DOCKER.length();
    int close = Unescaper.findQuote(line, start, to);
    if (close == to || line[to - 1] != '}') {
      return readBehindPrefixes(header, line, from, to);
    }
    unwrapped.decode(Escaping.JSON, false, line, start, close);
    int length = unwrapped.length();
    while (length > 0 && Character.isWhitespace(unwrapped.bytes()[length - 1])) {
      length--;
    }
    if (readBehindPrefixes(header, unwrapped.bytes(), 0, length)) {
      fields.cutShort = false;
      return true;
    }
    if (nearestRank > 0) {
      nearestPosition = Math.min(close, start + nearestPosition);
      nearestCutShort = false;
      return false;
    }
    nearestRank = -1;
    return readBehindPrefixes(header, line, from, to); // The key may be the server's own.
  }

  private boolean readBehindPrefixes(@Nullable String header, byte[] line, int from, int to) {
    int start = from;
    for (int prefixes = 0; prefixes < MOST_PREFIXES; prefixes++) {
      int next = Prefixes.skip(line, start, to);
      if (next == start) {
        break;
      }
      if (line[start] != '<'
          && (anyReadsWithPrefix(line, start, to) || reads(classicBalancer(), line, start, to))) {
        return true; // What looked like a prefix was the line's own start.
      }
      start = next;
    }
    if (anyReads(ownTemplates, line, start, to)
        || (header != null && reads(readerOf(header, line, start, to), line, start, to))) {
      return true;
    }
    // A line with another number of fields is not its header's, as where two logs were joined.
    boolean governed =
        header != null && (nearestRank <= 0 || nearestReason != RejectReason.WRONG_FIELDS);
    return (start < to && line[start] == '{')
        ? readJson(line, start, to)
        : (reads(combined, line, start, to)
            || anyReads(presets(), line, start, to)
            || (!governed && anyReads(withoutHeader(), line, start, to)));
  }

  private boolean anyReadsWithPrefix(byte[] line, int from, int to) {
    for (FormatReader reader : ownTemplates) {
      if (reader.mayStartLikeAPrefix() && reads(reader, line, from, to)) {
        return true;
      }
    }
    return false;
  }

  private boolean readJson(byte[] line, int from, int to) {
    return anyReads(ownMappings, line, from, to) || reads(usualJson(), line, from, to);
  }

  private boolean anyReads(FormatReader[] readers, byte[] line, int from, int to) {
    for (FormatReader reader : readers) {
      if (reads(reader, line, from, to)) {
        return true;
      }
    }
    return false;
  }

  /** The nearest format is the first of those that recognised the line and got furthest. */
  @SuppressWarnings("ReferenceEquality")
  private boolean reads(FormatReader reader, byte[] line, int from, int to) {
    RejectReason reason = reader.read(line, from, to);
    if (reason == null) {
      return true;
    }
    // A line that nothing recognises is blamed on the most usual format.
    int rank = reader.recognised() ? 1 : reader == combined ? 0 : -1;
    if (rank > nearestRank
        || (rank >= 0 && rank == nearestRank && reader.position() > nearestPosition)) {
      nearestRank = rank;
      remember(reader, reason, reader.position(), rank > 0 && fields.cutShort);
    }
    return false;
  }

  private void remember(FormatReader reader, RejectReason reason, int position, boolean cutShort) {
    nearest = reader;
    nearestReason = reason;
    nearestPosition = position;
    nearestCutShort = cutShort;
  }

  private FormatReader readerOf(String header, byte[] line, int from, int to) {
    if (headerReaders == null || !headerReaders.header().equals(header)) {
      String name = "W3C with the log's #Fields";
      headerReaders =
          new HeaderReaders(
              header,
              reader(W3cFormat.of(name, header, ' '), true),
              reader(W3cFormat.of(name, header, '\t'), true));
    }
    return Bytes.find(line, from, to, '\t') < to ? headerReaders.tabs() : headerReaders.spaces();
  }

  private FormatReader[] presets() {
    if (presets == null) {
      presets = readers(Presets.templates(), false);
    }
    return presets;
  }

  private FormatReader[] withoutHeader() {
    if (withoutHeader == null) {
      withoutHeader = readers(Presets.withoutHeader(), false);
    }
    return withoutHeader;
  }

  private FormatReader classicBalancer() {
    if (classicBalancer == null) {
      classicBalancer = reader(Presets.classicBalancer(), false);
    }
    return classicBalancer;
  }

  private FormatReader usualJson() {
    if (usualJson == null) {
      usualJson = new JsonReader(Presets.json(), formats.localZone(), fields, found);
    }
    return usualJson;
  }

  private FormatReader[] readers(List<Template> templates, boolean expected) {
    FormatReader[] readers = new FormatReader[templates.size()];
    for (int i = 0; i < readers.length; i++) {
      readers[i] = reader(templates.get(i), expected);
    }
    return readers;
  }

  private FormatReader reader(Template template, boolean expected) {
    return new TemplateReader(template, expected, formats.localZone(), fields, found);
  }
}
