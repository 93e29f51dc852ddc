package io.footfall.steps;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.batch.TextDictionary;
import io.footfall.enrich.Exclusion;
import io.footfall.net.AddressMask;
import io.footfall.net.AddressRange;
import io.footfall.net.Addresses;
import io.footfall.parquet.BatchReader;
import io.footfall.settings.Settings;
import io.footfall.store.Snapshot;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses the changes of settings that would need the full addresses of masked hits. */
final class MaskedHits {
  private static final Splitter CHAIN = Splitter.on(CharMatcher.anyOf(", ")).omitEmptyStrings();

  private final List<Path> files;
  private final Settings recorded;

  MaskedHits(Snapshot state, Settings recorded) {
    this.files = state.files(Hits.TABLE, day -> true);
    this.recorded = recorded;
  }

  void admit(Settings wanted, Progress progress) throws IOException {
    if (files.isEmpty()) {
      return;
    }
    if (!wanted.privacy().maskIp()) {
      throw refusal("turn privacy.mask_ip off", "");
    }
    refuseIfStored(
        "trusted_proxies",
        Stream.concat(
                uncovered(recorded.trustedProxies(), wanted.trustedProxies()),
                uncovered(wanted.trustedProxies(), recorded.trustedProxies()))
            .toList(),
        List.of(Hits.IP, Hits.PEER, Hits.FORWARDED_FOR));
    refuseIfStored(
        "privacy.exclude_clients",
        undecidableChanges(recorded.privacy().excludeClients(), wanted.privacy().excludeClients()),
        List.of(Hits.IP));
    if (!Objects.equals(recorded.countryDatabase(), wanted.countryDatabase())) {
      progress.notice(
          "The stored hits are masked and keep their countries; country_database applies to new"
              + " lines.");
    }
  }

  private static Stream<AddressRange> uncovered(List<AddressRange> ranges, List<AddressRange> by) {
    return ranges.stream().filter(range -> by.stream().noneMatch(other -> other.covers(range)));
  }

  private static List<AddressRange> undecidableChanges(
      List<AddressRange> before, List<AddressRange> after) {
    Set<AddressRange> changed = Sets.symmetricDifference(Set.copyOf(before), Set.copyOf(after));
    return Stream.of(before, after)
        .flatMap(ranges -> Exclusion.undecidableNetworks(ranges).stream())
        .filter(network -> changed.stream().anyMatch(network::overlaps))
        .toList();
  }

  /** A change that touches no stored hit is as good for new lines as for a new data folder. */
  private void refuseIfStored(String setting, List<AddressRange> ranges, List<Field> fields)
      throws IOException {
    if (ranges.isEmpty()) {
      return;
    }
    BatchReader.readAll(
        Hits.TABLE,
        files,
        fields,
        hits ->
            fields.forEach(field -> refuseIfAmong(setting, ranges, hits.text(field).dictionary())));
  }

  private static void refuseIfAmong(
      String setting, List<AddressRange> ranges, TextDictionary values) {
    for (int code = 1; code < values.size(); code++) {
      for (String entry : CHAIN.split(Objects.requireNonNull(values.text(code)))) {
        InetAddress address = Addresses.parse(entry);
        AddressRange network = address == null ? null : AddressMask.network(address);
        if (network != null && ranges.stream().anyMatch(network::overlaps)) {
          throw refusal("change " + setting, " from " + network);
        }
      }
    }
  }

  private static UsageException refusal(String action, String which) {
    return new UsageException(
        "Cannot %s: the stored hits%s are masked and have no full address any more; set it back, or import the logs into a new data folder."
            .formatted(action, which));
  }
}
