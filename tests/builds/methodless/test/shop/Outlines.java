package shop;

import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/** An engine whose tests are the words GROUP/NAME/ID in the system property "tests". */
public class Outlines implements TestEngine {
    @Override
    public String getId() {
        return "outlines";
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        TestDescriptor root = new EngineDescriptor(id, "Outlines");
        TestDescriptor book = add(root, "Book", "book", TestDescriptor.Type.CONTAINER);
        for (String word : System.getProperty("tests").split(" ")) {
            String[] parts = word.split("/");
            TestDescriptor group = add(book, parts[0], parts[0], TestDescriptor.Type.CONTAINER);
            add(group, parts[1], parts[2], TestDescriptor.Type.TEST);
        }
        return root;
    }

    private static TestDescriptor add(TestDescriptor parent, String name, String id, TestDescriptor.Type type) {
        UniqueId own = parent.getUniqueId().append("node", id);
        parent.addChild(new AbstractTestDescriptor(own, name) {
            @Override
            public Type getType() {
                return type;
            }
        });
        return parent.findByUniqueId(own).get();
    }

    @Override
    public void execute(ExecutionRequest request) {
        run(request.getRootTestDescriptor(), request);
    }

    private static void run(TestDescriptor node, ExecutionRequest request) {
        request.getEngineExecutionListener().executionStarted(node);
        if (node.isTest()) {
            System.out.println("started id#" + node.getUniqueId().getLastSegment().getValue());
        }
        node.getChildren().forEach(child -> run(child, request));
        request.getEngineExecutionListener().executionFinished(node, TestExecutionResult.successful());
    }
}
