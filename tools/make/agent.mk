# The probe is compiled for Java 8, so that one binary serves every JDK, and embedded in the agent.

PROBE_CLASS_FILE := $(BUILD)/java/java/lang/CoppiceProbe.class
PROBE_SOURCES := $(shell find agent/java -name '*.java')
AGENT_INCLUDES += -DJAVA_CLASSES='"$(BUILD)/java"'

$(PROBE_CLASS_FILE): $(PROBE_SOURCES)
	@mkdir -p $(BUILD)/java
	@echo "  JAVAC $<"
	@$(JAVA_HOME)/bin/javac --release 8 -Xlint:all,-options -Werror -d $(BUILD)/java $^

$(BUILD)/release/agent/jvm/probe.o $(BUILD)/release/agent/jvm/sheets.o $(BUILD)/release/agent/observe/common/watch.o \
	$(BUILD)/release/agent/loading/use_marks.o: $(PROBE_CLASS_FILE)
