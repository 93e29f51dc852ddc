package io.footfall.cli;

import picocli.CommandLine.Command;

@Command(name = "step")
final class StepCommand {}
