package io.footfall.cli;

import picocli.CommandLine.Command;

@Command(name = "schedule")
final class ScheduleCommand {}
