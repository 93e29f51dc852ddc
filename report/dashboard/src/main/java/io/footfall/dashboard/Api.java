package io.footfall.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.figures.Options;
import io.footfall.serving.DashboardServer.Plan;
import java.io.IOException;
import java.sql.SQLException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.springframework.http.CacheControl;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.RequestPredicate;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** The routes under {@code /api}, and the status that each failure gets. */
final class Api {
  private static final MediaType CSV = new MediaType("text", "csv", UTF_8);

  private final Plan plan;
  private final Jobs jobs;
  private final LiveView live;

  Api(Plan plan, Jobs jobs) {
    this.plan = plan;
    this.jobs = jobs;
    this.live = new LiveView(plan.live(), plan.settings());
  }

  RouterFunction<ServerResponse> routes() {
    return RouterFunctions.route()
        .route(read("/api/state"), request -> json(job -> answers(job).state()))
        .route(read("/api/views/{view}"), this::view)
        .route(read("/api/panels/{id}.csv"), this::csv)
        .route(read("/api/panels/{id}"), this::panel)
        .route(read("/api/report.pdf"), this::pdf)
        .onError(Throwable.class, (failure, request) -> fail(failure))
        .build();
  }

  private ServerResponse view(ServerRequest request)
      throws IOException, SQLException, InterruptedException {
    String view = request.pathVariable("view");
    Question question = shown(request);
    return view.equals(LiveView.ID)
        ? json(job -> live.page(question))
        : json(job -> answers(job).view(view, question));
  }

  private ServerResponse panel(ServerRequest request)
      throws IOException, SQLException, InterruptedException {
    String id = request.pathVariable("id");
    Question question = shown(request);
    return json(job -> answers(job).panel(id, question));
  }

  private ServerResponse csv(ServerRequest request)
      throws IOException, SQLException, InterruptedException {
    String id = request.pathVariable("id");
    Question question = Question.parse(request.params(), Options.MOST_ROWS, Options.MOST_ROWS);
    return download(CSV, jobs.run(job -> answers(job).csv(id, question)));
  }

  private ServerResponse pdf(ServerRequest request)
      throws IOException, SQLException, InterruptedException {
    Question question = shown(request);
    return download(MediaType.APPLICATION_PDF, jobs.run(job -> answers(job).pdf(question)));
  }

  private Answers answers(Jobs.Job job) {
    return new Answers(plan, live, job);
  }

  private ServerResponse json(Jobs.Work<?> work)
      throws IOException, SQLException, InterruptedException {
    return answer(HttpStatus.OK, MediaType.APPLICATION_JSON).body(Json.bytes(jobs.run(work)));
  }

  private ServerResponse fail(Throwable failure) {
    if (failure instanceof InvalidParameterException) {
      return error(HttpStatus.BAD_REQUEST, "Cannot read the parameters; encode them as UTF-8.");
    }
    if (failure instanceof FootfallException) {
      HttpStatus status =
          failure instanceof Answers.Missing
              ? HttpStatus.NOT_FOUND
              : failure instanceof UsageException
                  ? HttpStatus.BAD_REQUEST
                  : failure instanceof Jobs.Overdue
                      ? HttpStatus.GATEWAY_TIMEOUT
                      : HttpStatus.SERVICE_UNAVAILABLE;
      return error(status, String.valueOf(failure.getMessage()));
    }
    plan.faults().accept(failure);
    return error(
        HttpStatus.INTERNAL_SERVER_ERROR,
        "Cannot answer, because of a fault; try again, and see what footfall serve has printed.");
  }

  private static RequestPredicate read(String path) {
    return RequestPredicates.methods(HttpMethod.GET, HttpMethod.HEAD)
        .and(RequestPredicates.path(path));
  }

  private static Question shown(ServerRequest request) {
    return Question.parse(request.params(), Options.DEFAULT.limit(), Question.MOST_ROWS_SHOWN);
  }

  private static ServerResponse download(MediaType type, Answers.Download file) {
    return answer(HttpStatus.OK, type)
        .header(
            HttpHeaders.CONTENT_DISPOSITION,
            ContentDisposition.attachment().filename(file.name()).build().toString())
        .body(file.content());
  }

  private static ServerResponse error(HttpStatus status, String sentence) {
    return answer(status, MediaType.APPLICATION_JSON).body(Json.error(sentence).getBytes(UTF_8));
  }

  /** No browser or proxy may keep an answer, since a client in it may be erased. */
  private static ServerResponse.BodyBuilder answer(HttpStatus status, MediaType type) {
    return ServerResponse.status(status).contentType(type).cacheControl(CacheControl.noStore());
  }
}
