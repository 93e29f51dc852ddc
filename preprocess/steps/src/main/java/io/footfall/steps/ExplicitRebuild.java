package io.footfall.steps;

/** The revision that a user asks for by name, and so the one in which settings may destroy data. */
public interface ExplicitRebuild extends Revision {}
