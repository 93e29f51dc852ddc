package io.footfall.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class SandboxTestBase {
  static final String A = Sandbox.view("10:00:00", "/a");
  static final String B = Sandbox.view("10:01:00", "/b");
  static final String C = Sandbox.view("10:02:00", "/c");

  Sandbox box;

  @BeforeEach
  void makeSandbox(@TempDir Path folder) {
    box = new Sandbox(folder);
  }
}
