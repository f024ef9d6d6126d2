/* A pipeline description: all that an accepted one binds must exist. */
#include "fuzz.h"
#include "pipeline/pipeline.h"

static void inspect(const ob_pipeline *pipeline, const ob_pass *pass)
{
    fuzz_require(pass->shader < pipeline->shader_count, "a pass has a shader");
    for (int i = 0; i < pass->binding_count; i++) {
        const ob_binding *bound = &pass->bindings[i];
        fuzz_require(bound->resource < 0 ||
                         (bound->resource < pipeline->resource_count &&
                          bound->layer < pipeline->resources[bound->resource].layers),
                     "a binding has a resource and a layer");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *description = json_loadb((const char *)data, size, 0, NULL);
    const ob_sea_params sea = ob_sea_params_default();
    ob_pipeline *pipeline = NULL;
    ob_error error = {""};
    if (fuzz_judge(ob_pipeline_create(description, "fuzz.json", &sea, &pipeline, &error), &error))
        for (int list = 0; list < OB_PASS_LIST_COUNT; list++)
            for (int i = 0; i < pipeline->pass_counts[list]; i++)
                inspect(pipeline, &pipeline->passes[list][i]);
    ob_pipeline_destroy(&pipeline);
    json_decref(description);
    return 0;
}
