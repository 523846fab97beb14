package dev.carousel.benchmark.harness;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPRuntime;
import com.espertech.esper.runtime.client.EPRuntimeProvider;
import com.espertech.esper.runtime.client.EPStatement;
import java.util.UUID;

/** @param results its last statement */
public record TunedEsper(EPRuntime runtime, EPStatement results) {
    /** For one thread: with no locks, and on an outside clock that starts at 0. */
    public static TunedEsper start(String module) throws EPCompileException, EPDeployException {
        Configuration settings = new Configuration();
        settings.getRuntime().getExecution().setDisableLocking(true);
        var threading = settings.getRuntime().getThreading();
        threading.setInternalTimerEnabled(false);
        threading.setListenerDispatchPreserveOrder(false);
        threading.setInsertIntoDispatchPreserveOrder(false);
        threading.setNamedWindowConsumerDispatchPreserveOrder(false);
        return start(module, settings);
    }

    public static TunedEsper start(String module, Configuration settings) throws EPCompileException, EPDeployException {
        settings.getCompiler().getByteCode().setAllowSubscriber(true);
        EPCompiled compiled = EPCompilerProvider.getCompiler().compile(module, new CompilerArguments(settings));
        EPRuntime runtime = EPRuntimeProvider.getRuntime(UUID.randomUUID().toString(), settings);
        if (!settings.getRuntime().getThreading().isInternalTimerEnabled()) {
            runtime.getEventService().advanceTime(0);
        }
        EPStatement[] statements =
                runtime.getDeploymentService().deploy(compiled).getStatements();
        return new TunedEsper(runtime, statements[statements.length - 1]);
    }
}
