package io.footfall.enrich;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.table.Hits;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;

/** Decides the client of each hit, and fills the columns that describe it. */
final class ClientColumns {
  private static final Client NOBODY = new Client("", null, false);

  private ClientColumns() {}

  static void fill(
      Batch hits, ClientRule rule, Exclusion exclusion, Countries countries, HashKey key) {
    TextColumn ip = hits.text(Hits.IP);
    TextColumn peer = hits.text(Hits.PEER);
    restoreLoggedAddresses(ip, peer);

    List<Client> clients = ip.mapDistinct(text -> text == null ? NOBODY : rule.logged(text));
    followForwardedChains(hits, rule, clients);

    hits.text(Hits.COUNTRY)
        .derive(
            ip,
            code -> {
              InetAddress address = clients.get(code).address();
              return address == null ? null : countries.of(address);
            });
    hits.numbers(Hits.CLIENT_HASH).derive(ip, code -> key.hash(clients.get(code).name()));
    hits.numbers(Hits.CLIENT_IS_PROXY).derive(ip, code -> clients.get(code).isProxy() ? 1 : 0);
    hits.numbers(Hits.CLIENT_EXCLUDED)
        .derive(ip, code -> exclusion.excludes(clients.get(code).address()) ? 1 : 0);
    ip.derive(ip, code -> code == TextDictionary.NULL ? null : clients.get(code).name());
  }

  /** Undoes an earlier enrichment, whose trusted proxies may have been others. */
  private static void restoreLoggedAddresses(TextColumn ip, TextColumn peer) {
    if (peer.dictionary().size() == 1) {
      return;
    }
    int[] restored = new int[peer.dictionary().size()];
    Arrays.setAll(restored, code -> ip.dictionary().intern(peer.dictionary().text(code)));
    int[] peers = peer.codes();
    for (int row = 0; row < ip.size(); row++) {
      if (peers[row] != TextDictionary.NULL) {
        ip.codes()[row] = restored[peers[row]];
        peers[row] = TextDictionary.NULL;
      }
    }
    peer.dictionary().clear();
  }

  /** Moves each proxy that forwarded for someone from {@code ip} to {@code peer}. */
  private static void followForwardedChains(Batch hits, ClientRule rule, List<Client> clients) {
    TextColumn chain = hits.text(Hits.FORWARDED_FOR);
    TextColumn ip = hits.text(Hits.IP);
    TextColumn peer = hits.text(Hits.PEER);
    int[] clientOfChain = new int[chain.dictionary().size()];
    for (int code = 1; code < clientOfChain.length; code++) {
      Client client = rule.forwarded(chain.dictionary().text(code));
      if (client != null) {
        clientOfChain[code] = ip.dictionary().intern(client.name());
        if (clientOfChain[code] == clients.size()) {
          clients.add(client);
        }
      }
    }
    int[] peerOfClient = new int[clients.size()];
    int[] ips = ip.codes();
    int[] chains = chain.codes();
    for (int row = 0; row < ip.size(); row++) {
      int forwarded = clientOfChain[chains[row]];
      if (forwarded != TextDictionary.NULL && clients.get(ips[row]).isProxy()) {
        if (peerOfClient[ips[row]] == TextDictionary.NULL) {
          peerOfClient[ips[row]] = peer.dictionary().intern(clients.get(ips[row]).name());
        }
        peer.codes()[row] = peerOfClient[ips[row]];
        ips[row] = forwarded;
      }
    }
  }
}
