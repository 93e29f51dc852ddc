package io.footfall.cli;

import picocli.CommandLine.Command;

@Command(name = "rebuild")
final class RebuildCommand {}
