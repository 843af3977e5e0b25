# `make demo` records samples/shop and reduces it.

DEMO := $(BUILD)/demo
DEMO_JUNIT = $(shell $(PYTHON) tools/jars.py org.junit.platform:junit-platform-console-standalone:1.14.5)

.PHONY: demo
demo: all
	@rm -rf $(DEMO) && mkdir -p $(DEMO) && cp $(DEMO_JUNIT) $(DEMO)/junit.jar
	javac -d $(DEMO)/classes samples/shop/src/shop/*.java
	javac -d $(DEMO)/test-classes -cp $(DEMO)/classes:$(DEMO)/junit.jar samples/shop/test/shop/*.java
	java -agentpath:$(BUILD)/$(AGENT)=out=$(DEMO)/recording -jar $(DEMO)/junit.jar execute \
		-cp $(DEMO)/classes:$(DEMO)/test-classes --scan-classpath --disable-banner --details=none
	$(BUILD)/coppice show $(DEMO)/recording --test 'shop.CheckoutTest#refunds'
	$(BUILD)/coppice reduce $(DEMO)/recording -o $(DEMO)/fast.plan
