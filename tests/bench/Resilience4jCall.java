import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig.SlidingWindowSynchronizationStrategy;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Times an empty call through resilience4j's limiter, bulkhead and breaker. Prints nanoseconds and a name on each line. */
public class Resilience4jCall {
    static final int CALLS = 2_000_000;

    static Supplier<Boolean> guarded(SlidingWindowSynchronizationStrategy window) {
        var limiter = RateLimiter.of("bench", RateLimiterConfig.custom().limitForPeriod(Integer.MAX_VALUE)
                .limitRefreshPeriod(Duration.ofSeconds(1)).timeoutDuration(Duration.ZERO).build());
        var bulkhead = Bulkhead.of("bench", BulkheadConfig.custom().maxConcurrentCalls(32).build());
        var breaker = CircuitBreaker.of("bench",
                CircuitBreakerConfig.custom().slidingWindowSynchronizationStrategy(window).build());
        return CircuitBreaker.decorateSupplier(breaker,
                RateLimiter.decorateSupplier(limiter, Bulkhead.decorateSupplier(bulkhead, () -> true)));
    }

    static double nanosPerCall(Supplier<Boolean> call, int threads) {
        long start = System.nanoTime();
        var callers = IntStream.range(0, threads).mapToObj(index -> new Thread(() -> {
            for (int turn = 0; turn < CALLS; turn++) {
                call.get();
            }
        })).toList();
        for (Thread caller : callers) {
            // A refusal would end the thread early, and so flatter the time.
            caller.setUncaughtExceptionHandler((thread, refusal) -> Runtime.getRuntime().halt(1));
            caller.start();
        }
        try {
            for (Thread caller : callers) {
                caller.join();
            }
        } catch (InterruptedException stopped) {
            throw new IllegalStateException(stopped);
        }
        return (System.nanoTime() - start) / (double) CALLS;
    }

    /** Takes SYNCHRONIZED or LOCK_FREE. One to a run, so that the JIT compiles for that one alone. */
    public static void main(String[] arguments) {
        var call = guarded(SlidingWindowSynchronizationStrategy.valueOf(arguments[0]));
        for (int threads : new int[] {1, 2}) {
            // The first three runs warm it up.
            double[] runs = IntStream.range(0, 12).mapToDouble(run -> nanosPerCall(call, threads)).toArray();
            Arrays.sort(runs, 3, 12);
            System.out.println(runs[7] + " resilience4j, " + arguments[0] + ", threads: " + threads);
        }
    }
}
