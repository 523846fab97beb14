package dev.carousel.esper;

import com.espertech.esper.common.client.EventType;
import com.espertech.esper.common.internal.bytecodemodel.core.CodegenClass;
import com.espertech.esper.common.internal.compile.compiler.CompilerAbstraction;
import com.espertech.esper.common.internal.compile.compiler.CompilerAbstractionClassCollection;
import com.espertech.esper.common.internal.compile.compiler.CompilerAbstractionCompilationContext;
import com.espertech.esper.common.internal.compile.compiler.CompilerAbstractionCompileSourcesResult;
import com.espertech.esper.common.internal.context.module.EventTypeCompileTimeRegistry;
import com.espertech.esper.compiler.internal.compiler.abstraction.CompilerAbstractionJanino;
import com.espertech.esper.compiler.internal.util.CodegenClassGenerator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands between Esper's compiler and Janino, for two things that Esper has no setting for. It learns a statement's
 * result type without deploying it, which would run it. And it hands failed Java calls to {@link Failures}, where Esper
 * would log them and go on.
 */
final class EplCompilation implements CompilerAbstraction {
    private static final CompilerAbstraction JANINO = CompilerAbstractionJanino.INSTANCE;
    // Each is a statement of its own, so a text in the user's EPL, which is never at the start of a line, is safe.
    private static final Pattern STATIC_HANDLER =
            Pattern.compile("(?m)^\\s*[\\w.]+\\.staticMethodEvalHandleInvocationException\\(");
    private static final Pattern METHOD_HANDLER = Pattern.compile("(?m)^\\s*[\\w.]+\\.handleTargetException\\(");

    private @Nullable EventTypeCompileTimeRegistry types;

    /** A type that the compiled statements have made. */
    EventType type(String name) {
        return Objects.requireNonNull(types).getModuleTypes(name);
    }

    @Override
    public CompilerAbstractionClassCollection newClassCollection() {
        return JANINO.newClassCollection();
    }

    @Override
    public void compileClasses(
            List<CodegenClass> classes,
            CompilerAbstractionCompilationContext context,
            CompilerAbstractionClassCollection compiled) {
        types = context.getServices().getEventTypeCompileTimeRegistry();
        for (CodegenClass generated : classes) {
            String java = CodegenClassGenerator.generate(generated);
            java = STATIC_HANDLER.matcher(java).replaceAll(Failures.class.getName() + ".staticCallFailed(");
            java = METHOD_HANDLER.matcher(java).replaceAll(Failures.class.getName() + ".methodCallFailed(");
            JANINO.compileSources(List.of(java), context, compiled);
        }
    }

    @Override
    public CompilerAbstractionCompileSourcesResult compileSources(
            List<String> sources,
            CompilerAbstractionCompilationContext context,
            CompilerAbstractionClassCollection compiled) {
        return JANINO.compileSources(sources, context, compiled);
    }
}
