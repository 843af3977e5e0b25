import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.UUID;
import java.util.stream.Collectors;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** A PIT plugin that keeps a seeded share of the mutants. PIT's own limit favours small classes. */
public final class Sample implements MutationInterceptorFactory, MutationInterceptor {
    private final long seed = Long.getLong("sample.seed");
    private final int percent = Integer.getInteger("sample.percent");

    @Override
    public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants, Mutater mutater) {
        return mutants.stream().filter(this::isDrawn).collect(Collectors.toList());
    }

    private boolean isDrawn(MutationDetails mutant) {
        byte[] key = (seed + " " + mutant.getId()).getBytes(StandardCharsets.UTF_8);
        return Math.floorMod(UUID.nameUUIDFromBytes(key).hashCode(), 100) < percent;
    }

    @Override
    public InterceptorType type() {
        return InterceptorType.FILTER;
    }

    @Override
    public void begin(ClassTree tree) {}

    @Override
    public void end() {}

    @Override
    public MutationInterceptor createInterceptor(InterceptorParameters parameters) {
        return this;
    }

    @Override
    public Feature provides() {
        return Feature.named("SAMPLE").withOnByDefault(true).withDescription(description());
    }

    @Override
    public String description() {
        return "Keeps a seeded share of the mutants";
    }
}
