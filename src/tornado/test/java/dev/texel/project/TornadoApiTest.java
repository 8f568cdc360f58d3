package dev.texel.project;

class TornadoApiTest extends ModuleApiTest {
    TornadoApiTest() {
        super("tornado");
    }
}
