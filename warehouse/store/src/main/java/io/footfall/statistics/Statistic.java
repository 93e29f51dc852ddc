package io.footfall.statistics;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.footfall.Bundled;
import io.footfall.UsageException;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table that one {@code .hql} query fills, on DuckDB and on Hive alike.
 *
 * <p>The file opens with comments that declare the table: its purpose, an optional {@code @monthly}
 * or {@code @expires}, and one {@code @column NAME TYPE DESCRIPTION} for each column but {@code
 * day}. In the query, <code>${days}</code> stands for the list of days to compute. A built-in one
 * may also be a {@code @view}, say which setting it {@code @needs}, and hold {@link Placeholders}.
 *
 * @param monthly whether a partition covers a month, and is named by its first day
 * @param expires whether its days go with the detail, as they should where it names clients
 * @param needs the setting without which it has no rows; empty for none
 */
public record Statistic(
    Table table, boolean monthly, boolean expires, Mode mode, String needs, String query) {
  /** When the query runs. */
  public enum Mode {
    /** In each run, for the days that changed. */
    STORED,
    /** Never, since the setting that it needs is absent. It keeps its expired days. */
    IDLE,
    /** Whenever it is read. */
    VIEW
  }

  private static final Pattern COLUMN =
      Pattern.compile("@column\\s+(\\S+)\\s+(\\w+\\([^)]*\\)|\\S+)\\s*(.*)");
  private static final Pattern DECIMAL =
      Pattern.compile("(?i)DECIMAL\\(\\s*([1-9]\\d?)\\s*,\\s*(\\d\\d?)\\s*\\)");
  private static final Map<String, FieldType> TYPES =
      Map.of(
          "TEXT",
          FieldType.TEXT,
          "STRING",
          FieldType.TEXT,
          "BOOLEAN",
          FieldType.BOOLEAN,
          "INT",
          FieldType.INT,
          "BIGINT",
          FieldType.BIGINT,
          "DOUBLE",
          FieldType.DOUBLE,
          "TIMESTAMP",
          FieldType.TIME);

  /**
   * The stored ones, in the order in which they are computed, since one may read those before it.
   * To run one, take it from a {@link Catalog}, which fills in the settings.
   */
  public static final List<Statistic> BUILT_IN =
      Stream.of(
              "hourly",
              "daily",
              "monthly",
              "pages",
              "entry_pages",
              "exit_pages",
              "paths",
              "sections",
              "conversions",
              "events",
              "downloads",
              "files",
              "referrers",
              "keywords",
              "campaigns",
              "clients",
              "countries",
              "browsers",
              "systems",
              "devices",
              "statuses",
              "failures",
              "bot_pages",
              "bots")
          .map(name -> bundled("stats_" + name))
          .toList();

  static Statistic bundled(String name) {
    return parse(name, Bundled.text(Statistic.class, name + ".hql"), true);
  }

  /** Reads one of the user's own. */
  static Statistic parse(String name, String text) {
    return parse(name, text, false);
  }

  private static Statistic parse(String name, String text, boolean builtIn) {
    Table.Builder fields = new Table.Builder();
    Set<String> taken = new HashSet<>(Set.of("day"));
    StringJoiner purpose = new StringJoiner(" ");
    boolean monthly = false;
    boolean expires = false;
    Mode mode = Mode.STORED;
    String needs = "";
    String file = CharMatcher.is('\uFEFF').trimLeadingFrom(text).lines().collect(joining("\n"));
    String code = SqlText.AROUND_A_STATEMENT.trimTrailingFrom(SqlText.blankComments(file));
    int start = code.isEmpty() ? file.length() : SqlText.AROUND_A_STATEMENT.negate().indexIn(code);
    List<String> header =
        file.substring(0, start).lines().map(String::strip).filter(Statistic::isComment).toList();
    for (String line : header) {
      String comment = line.substring("--".length()).strip();
      Matcher column = COLUMN.matcher(comment);
      if (column.matches()) {
        if (!Table.isName(column.group(1))
            || !taken.add(column.group(1))
            || !declare(fields, column.group(1), column.group(2), column.group(3))) {
          throw wrong(
              name,
              "\"%s\" declares no new column; give a lower-case name other than day, and TEXT, BOOLEAN, INT, BIGINT, DOUBLE, DECIMAL(18,2) or TIMESTAMP"
                  .formatted(comment));
        }
      } else if (comment.equals("@monthly")) {
        monthly = true;
      } else if (comment.equals("@expires")) {
        expires = true;
      } else if (builtIn && comment.equals("@view")) {
        mode = Mode.VIEW;
      } else if (builtIn && comment.startsWith("@needs ")) {
        needs = comment.substring("@needs ".length());
      } else if (comment.startsWith("@")) {
        throw wrong(
            name,
            "\"%s\" is unknown; write @monthly, @expires or @column NAME TYPE".formatted(comment));
      } else {
        purpose.add(comment);
      }
    }
    Table table = fields.byDay(name, purpose.toString().strip());
    if (!Table.isName(name)) {
      throw wrong(name, "its name is not a table's; use up to 48 small letters, digits and _");
    }
    if (table.fields().isEmpty()) {
      throw wrong(
          name, "it declares no column; start it with lines like \"-- @column hits BIGINT\"");
    }
    if (monthly && expires) {
      throw wrong(name, "it has @monthly and @expires, but only days expire; keep one");
    }
    if (code.isEmpty()) {
      throw wrong(name, "it has comments alone; add a SELECT below them");
    }
    // The words of our own comments must not be taken for the names of tables.
    String query =
        file.substring(start, code.length())
            .lines()
            .filter(line -> !builtIn || !isComment(line))
            .collect(joining("\n"));
    return new Statistic(table, monthly, expires, mode, needs, query);
  }

  private static boolean isComment(String line) {
    return line.strip().startsWith("--");
  }

  /** Says whether there is such a type. */
  private static boolean declare(Table.Builder fields, String name, String type, String meaning) {
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      int digits = Integer.parseInt(decimal.group(1));
      int scale = Integer.parseInt(decimal.group(2));
      fields.add(name, FieldType.DECIMAL, digits, scale, meaning);
      return scale <= digits && digits <= Field.MOST_DIGITS;
    }
    FieldType plain = TYPES.get(type.toUpperCase(Locale.ROOT));
    if (plain != null) {
      fields.add(name, plain, meaning);
    }
    return plain != null;
  }

  private static UsageException wrong(String name, String complaint) {
    return new UsageException("Cannot use " + name + ".hql: " + complaint + ".");
  }

  /** One that gives the rows which this one has stored. */
  Statistic copy() {
    return new Statistic(
        table,
        false,
        expires,
        Mode.STORED,
        "",
        "SELECT * FROM \"%s\" WHERE day IN (${days})".formatted(table.name()));
  }

  Statistic with(Mode newMode, String newQuery) {
    return new Statistic(table, monthly, expires, newMode, needs, newQuery);
  }

  public boolean isBuiltIn() {
    return BUILT_IN.stream().anyMatch(builtIn -> builtIn.table.equals(table));
  }

  /** The names in its FROM clauses. */
  Set<String> namesRead() {
    return FromClauses.namesIn(query);
  }

  /** Those of some tables that are in its FROM clauses. */
  List<Table> readAmong(List<Table> tables) {
    Set<String> names = namesRead();
    return tables.stream().filter(table -> names.contains(table.name())).toList();
  }

  public boolean readsAny(List<Table> tables) {
    return !readAmong(tables).isEmpty();
  }

  /** The partition that a day's hits feed. */
  public LocalDate partitionOf(LocalDate day) {
    return monthly ? day.withDayOfMonth(1) : day;
  }

  /** The days that some partitions cover. */
  public Set<LocalDate> daysOf(Collection<LocalDate> partitions) {
    Set<LocalDate> days = new TreeSet<>();
    partitions.forEach(
        first ->
            first.datesUntil(monthly ? first.plusMonths(1) : first.plusDays(1)).forEach(days::add));
    return days;
  }

  /** The query for some days, with the declared columns in their order and {@code day} last. */
  public String select(Collection<LocalDate> days) {
    return "SELECT %s, day FROM (\n%s\n) statistic"
        .formatted(declaredColumns("\""), DayConditions.fillIn(query, days));
  }

  /**
   * The query of a view on DuckDB and Hive, with {@code day} first and the declared types. It
   * quotes no name, since Hive stores it for sessions that take double quotes for a text.
   */
  public String selectAll() {
    return "SELECT day, %s FROM (%s) statistic"
        .formatted(declaredColumns(""), query.replace('\n', ' '));
  }

  private String declaredColumns(String quote) {
    return table.fields().stream().map(field -> asDeclared(field, quote)).collect(joining(", "));
  }

  private static String asDeclared(Field field, String quote) {
    String name = quote + field.name() + quote;
    // In a cast to a whole number, DuckDB rounds and Hive cuts off.
    boolean whole = field.type() == FieldType.INT || field.type() == FieldType.BIGINT;
    return "CAST(%s AS %s) AS %s"
        .formatted(whole ? "round(" + name + ")" : name, field.sqlType(), name);
  }
}
