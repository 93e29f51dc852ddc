package io.footfall.clickstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.footfall.clickstream.KnownReferrers.Service;
import io.footfall.net.PercentEncoding;
import io.footfall.net.Queries;
import io.footfall.net.Url;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Credits a visit: first to the tags in its link, else to its referrer, else as direct. */
final class SourceRule {
  private static final List<String> AD_CLICK_IDS =
      List.of("gclid", "gbraid", "wbraid", "dclid", "msclkid", "yclid", "ttclid");
  private static final Pattern PAID =
      Pattern.compile("cp[acmv]|ppc|paid.*|display|banner|retargeting");
  private static final Pattern EMAIL = Pattern.compile("e[-_ ]?mail|newsletter");
  private static final Pattern SOCIAL = Pattern.compile("social.*");

  private SourceRule() {}

  /** {@code url} is the referrer, unless that is missing or {@code internal}. */
  static TrafficSource of(@Nullable Url url, boolean internal, @Nullable String linkQuery) {
    String query = requireNonNullElse(linkQuery, "");
    Service service = internal ? null : service(url, query);
    Channel channel = tagged(query);
    if (channel == null) {
      channel = service != null ? service.channel() : untagged(url, internal, query);
    }
    String keyword = url == null || service == null ? null : keyword(url, service);
    return new TrafficSource(
        channel,
        url == null ? null : url.host(),
        service == null ? null : service.name(),
        keyword == null ? shownTag(query, "utm_term") : keyword,
        shownTag(query, "utm_campaign"));
  }

  private static @Nullable Channel tagged(String query) {
    if (query.isEmpty()) {
      return null;
    }
    String medium = tag(query, "utm_medium");
    if (PAID.matcher(medium).matches()
        || AD_CLICK_IDS.stream().anyMatch(name -> Queries.value(query, name) != null)) {
      return Channel.PAID;
    }
    if (EMAIL.matcher(medium).matches() || EMAIL.matcher(tag(query, "utm_source")).matches()) {
      return Channel.EMAIL;
    }
    return SOCIAL.matcher(medium).matches() ? Channel.SOCIAL : null;
  }

  private static Channel untagged(@Nullable Url referrer, boolean internal, String query) {
    if (internal) {
      return Channel.INTERNAL;
    }
    return referrer == null && tag(query, "utm_source").isEmpty()
        ? Channel.DIRECT
        : Channel.REFERRAL;
  }

  private static @Nullable Service service(@Nullable Url referrer, String query) {
    if (referrer != null) {
      return KnownReferrers.of(referrer);
    }
    // Apps send no referrer, but some name themselves, as in utm_source=chatgpt.com.
    String source = tag(query, "utm_source");
    return source.isEmpty()
        ? null
        : KnownReferrers.listed(source.contains(".") ? source : source + ".com");
  }

  private static @Nullable String keyword(Url referrer, Service service) {
    // The fragment comes first: where a page has both, it holds the later search.
    String parameters = referrer.fragment() + "&" + referrer.query();
    // The page of one image keeps the address of the search that found it.
    String search = referrer.path().equals("/imgres") ? Queries.value(parameters, "prev") : null;
    if (search != null) {
      parameters += "&" + PercentEncoding.decode(search, UTF_8).replace('?', '&');
    }
    for (String name : service.keywordParameters()) {
      String value = Queries.value(parameters, name);
      String words =
          value == null
              ? null
              : Queries.words(
                  parameters, name, KeywordCharset.of(referrer.host(), parameters, value));
      // A redirect page gives its target in place of the search, and that may hold tokens.
      if (words != null && !words.contains("://")) {
        return words;
      }
    }
    return null;
  }

  private static @Nullable String shownTag(String query, String name) {
    return Queries.words(Queries.shownValue(query, name), UTF_8);
  }

  private static String tag(String query, String name) {
    return requireNonNullElse(Queries.words(query, name, UTF_8), "").toLowerCase(Locale.ROOT);
  }
}
