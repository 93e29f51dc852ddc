package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.security.KeyStore;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectSettingsTest extends SandboxTestBase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "forward: 4545, truststore: store.p12|the password is wrong",
        "forward: 4545, truststore: missing.p12|there is no such file",
        "forward: 4545, truststore: footfall.yaml|neither PKCS #12 nor JKS"
      })
  void namesAStoreThatCannotBeOpened(String settings, String cause) throws Exception {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (OutputStream out = Files.newOutputStream(box.folder.resolve("store.p12"))) {
      store.store(out, "right".toCharArray());
    }
    box.environment.put("FOOTFALL_TLS_PASSWORD", "wrong");
    String config = box.write("footfall.yaml", "collect: {" + settings + "}");

    Sandbox.Result result = box.attempt("collect", "--config", config);

    assertThat(result.status()).isOne();
    assertThat(result.err()).hasLineCount(1).contains("collect.truststore", cause);
  }
}
