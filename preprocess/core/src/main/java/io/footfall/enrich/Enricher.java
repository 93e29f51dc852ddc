package io.footfall.enrich;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.footfall.Bundled;
import io.footfall.Recipe;
import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.batch.TextMemo;
import io.footfall.net.AddressMask;
import io.footfall.net.Hosts;
import io.footfall.net.Queries;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Fills the columns of {@code hits} that follow from the logged ones and the settings.
 *
 * <p>It takes freshly parsed hits and stored ones alike, which is all that a rebuild needs. Each
 * rule runs once for each distinct value of a batch. Safe for many threads.
 */
public final class Enricher {
  /** Raise this when a rule changes, so that stored hits are enriched again. */
  private static final int RULES_VERSION = 9;

  private static final String NO_AGENT = "(no agent)";

  /** No setting changes what an agent is, so all tasks of a process share what is known. */
  private static final Supplier<AgentClassifier> AGENTS = Suppliers.memoize(AgentClassifier::new);

  private static final ThreadLocal<TextMemo<RequestKind>> KINDS_OF_PATHS =
      ThreadLocal.withInitial(() -> new TextMemo<>(RequestKind::ofPath));

  private final Settings settings;
  private final HashKey key;
  private final ClientRule clientRule;
  private final Exclusion exclusion;
  private final Supplier<Countries> countries;

  public Enricher(Settings settings, HashKey key) {
    this(settings, key, settings.countryDatabase());
  }

  /** For another machine, which reads a copy of the country database that the settings name. */
  public Enricher(Settings settings, HashKey key, @Nullable Path countryDatabase) {
    this.settings = settings;
    this.key = key;
    this.clientRule = new ClientRule(settings.trustedProxies());
    this.exclusion = new Exclusion(settings.privacy().excludeClients(), key);
    this.countries = Suppliers.memoize(() -> Countries.open(countryDatabase));
  }

  public String recipe() {
    return Recipe.of(
        RULES_VERSION,
        Bundled.text(Enricher.class, "package.json"),
        Countries.edition(settings.countryDatabase()),
        settings.site(),
        settings.timezone().normalized(),
        settings.trustedProxies(),
        settings.visitor(),
        settings.privacy().maskIp(),
        settings.privacy().excludeClients(),
        settings.pageViews().parameters(),
        settings.analysis().sections());
  }

  public void enrich(Batch hits, IntFunction<Origin> originOfSource) {
    // First, so that what follows from a masked value is the same when it is enriched again.
    addClients(hits);
    addOrigins(hits, originOfSource);
    addHours(hits);
    SessionIds.moveToQuery(hits);
    addRequestKinds(hits);
    SectionColumn.fill(hits, settings.analysis().sections());
    addAgents(hits);
    VisitorColumn.fill(hits, settings.visitor(), key);
  }

  /** Masked hits keep the client, hash and country that their full addresses gave. */
  private void addClients(Batch hits) {
    if (ClientMask.isApplied(hits)) {
      exclusion.judgeMasked(hits);
      return;
    }
    ClientColumns.fill(hits, clientRule, exclusion, countries.get(), key);
    boolean mask = settings.privacy().maskIp();
    if (mask) {
      ClientMask.apply(hits);
    }
    hits.numbers(Hits.IP_MASKED).derive(hits.text(Hits.IP), code -> mask ? 1 : 0);
  }

  private void addOrigins(Batch hits, IntFunction<Origin> originOfSource) {
    int rows = hits.rows();
    TextColumn site = hits.text(Hits.SITE);
    TextColumn server = hits.text(Hits.SERVER);
    site.derive(hits.text(Hits.HOST), hits.text(Hits.HOST).mapDistinct(Enricher::siteOfHost)::get);
    server.clear();
    int[] sites = site.codes();
    int[] servers = server.resize(rows);
    long[] sources = hits.numbers(Hits.SOURCE_ID).values();
    int givenSite = TextDictionary.NULL;
    int givenServer = TextDictionary.NULL;
    for (int row = 0; row < rows; row++) {
      if (row == 0 || sources[row] != sources[row - 1]) {
        Origin origin = originOfSource.apply((int) sources[row]);
        givenSite = site.dictionary().intern(requireNonNullElse(origin.site(), settings.site()));
        givenServer = server.dictionary().intern(origin.server());
      }
      sites[row] = sites[row] == TextDictionary.NULL ? givenSite : sites[row];
      servers[row] = givenServer;
    }
  }

  /** nginx logs its catch-all server as an underscore. */
  private static @Nullable String siteOfHost(@Nullable String host) {
    String site = host == null ? "" : Hosts.normalize(host);
    return site.isEmpty() || site.equals("_") ? null : site;
  }

  private void addHours(Batch hits) {
    int rows = hits.rows();
    LocalClock clock = new LocalClock(settings.timezone());
    long[] times = hits.numbers(Hits.HIT_TIME).values();
    long[] hours = hits.numbers(Hits.HOUR).resize(rows);
    for (int row = 0; row < rows; row++) {
      hours[row] = clock.hour(times[row]);
    }
  }

  private void addRequestKinds(Batch hits) {
    TextColumn path = hits.text(Hits.PATH);
    TextColumn query = hits.text(Hits.QUERY);
    hits.text(Hits.PAGE_QUERY).derive(query, query.mapDistinct(this::pageQuery)::get);

    TextColumn kind = hits.text(Hits.KIND);
    kind.clear();
    Map<RequestKind, Integer> codes = new EnumMap<>(RequestKind.class);
    ToIntFunction<RequestKind> codeOf =
        one -> codes.computeIfAbsent(one, unused -> kind.dictionary().intern(one.code()));
    kind.translate(
        path, KINDS_OF_PATHS.get().mapDistinct(path).stream().mapToInt(codeOf).toArray());
    int page = codeOf.applyAsInt(RequestKind.PAGE);
    int[] kinds = kind.codes();
    int[] queries = query.codes();
    int[] kindOfQuery = new int[query.dictionary().size()];
    for (int row = 0; row < kind.size(); row++) {
      if (queries[row] != TextDictionary.NULL && kinds[row] == page) {
        if (kindOfQuery[queries[row]] == TextDictionary.NULL) {
          kindOfQuery[queries[row]] = codeOf.applyAsInt(RequestKind.ofQuery(query.text(row)));
        }
        kinds[row] = kindOfQuery[queries[row]];
      }
    }
  }

  /** The parameters that choose content, in the order of the setting. A fragment has none. */
  private @Nullable String pageQuery(@Nullable String query) {
    int fragment = query == null ? -1 : query.indexOf('#');
    return Queries.only(
        query == null || fragment < 0 ? query : query.substring(0, fragment),
        settings.pageViews().parameters());
  }

  private void addAgents(Batch hits) {
    TextColumn header = hits.text(Hits.USER_AGENT);
    List<Agent> distinct = header.mapDistinct(AGENTS.get()::classify);
    hits.text(Hits.BROWSER).derive(header, code -> distinct.get(code).browser());
    hits.text(Hits.OS).derive(header, code -> distinct.get(code).os());
    hits.text(Hits.DEVICE).derive(header, code -> distinct.get(code).device());

    TextColumn botName = hits.text(Hits.BOT_NAME);
    botName.derive(header, code -> distinct.get(code).botName());
    int noAgent = botName.dictionary().intern(NO_AGENT);
    TextColumn purpose = hits.text(Hits.BOT_PURPOSE);
    purpose.derive(header, code -> distinct.get(code).botPurpose());
    int noPurpose = purpose.dictionary().intern(BotPurpose.OTHER.code());
    int[] names = botName.codes();
    int[] headers = header.codes();
    long[] logged = hits.numbers(Hits.AGENT_LOGGED).values();
    for (int row = 0; row < header.size(); row++) {
      if (headers[row] == TextDictionary.NULL && logged[row] == 1) {
        names[row] = noAgent;
        purpose.codes()[row] = noPurpose;
      }
    }
    hits.numbers(Hits.BOT).derive(botName, code -> code == TextDictionary.NULL ? 0 : 1);
  }

  /** Masks the addresses in rejected lines, where the settings ask for it. */
  public void maskRejects(Batch rejects) {
    if (settings.privacy().maskIp()) {
      ClientMask.replace(rejects.text(Rejects.LINE_TEXT), AddressMask::inText);
    }
  }
}
