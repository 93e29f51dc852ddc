package io.footfall.figures;

/** The names of the statuses that are usual in access logs. */
final class StatusNames {
  private StatusNames() {}

  static String of(String status) {
    return switch (status) {
      case "101" -> "Switching protocols";
      case "200" -> "OK";
      case "201" -> "Created";
      case "204" -> "No content";
      case "206" -> "Partial content";
      case "301", "308" -> "Moved permanently";
      case "302", "303", "307" -> "Redirected";
      case "304" -> "Not modified";
      case "400" -> "Bad request";
      case "401" -> "Unauthorised";
      case "403" -> "Forbidden";
      case "404" -> "Not found";
      case "405" -> "Method not allowed";
      case "408" -> "Request timeout";
      case "410" -> "Gone";
      case "413" -> "Content too large";
      case "416" -> "Range not satisfiable";
      case "429" -> "Too many requests";
      case "444" -> "Closed by the server";
      case "499" -> "Closed by the client";
      case "500" -> "Internal server error";
      case "502" -> "Bad gateway";
      case "503" -> "Service unavailable";
      case "504" -> "Gateway timeout";
      default -> "";
    };
  }
}
