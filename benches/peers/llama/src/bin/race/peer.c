// What the race asks of llama.cpp and ggml, on one thread. Their structures stay on this side, so that
// Rust needs no bindings. tools/build-llama-cpp compiles it.

#include <stdio.h>
#include <stdlib.h>

#include <ggml-alloc.h>
#include <ggml-cpu.h>
#include <llama.h>

static void log_errors(enum ggml_log_level level, const char *text, void *unused) {
    if (level == GGML_LOG_LEVEL_ERROR) fputs(text, stderr);
}

void peer_start(void) {
    llama_log_set(log_errors, NULL);
    llama_backend_init();
}

// Returns null if the file does not load.
struct llama_context *peer_open(const char *path, uint32_t positions, bool flash, bool f32_cache) {
    struct llama_model *model = llama_model_load_from_file(path, llama_model_default_params());
    if (!model) return NULL;
    struct llama_context_params options = llama_context_default_params();
    options.n_ctx = options.n_batch = positions;
    options.n_threads = options.n_threads_batch = 1;
    options.flash_attn_type = flash ? LLAMA_FLASH_ATTN_TYPE_ENABLED : LLAMA_FLASH_ATTN_TYPE_DISABLED;
    options.type_k = options.type_v = f32_cache ? GGML_TYPE_F32 : GGML_TYPE_F16;
    return llama_init_from_model(model, options);
}

void peer_close(struct llama_context *context) {
    struct llama_model *model = (struct llama_model *)llama_get_model(context);
    llama_free(context);
    llama_model_free(model);
}

void peer_truncate(struct llama_context *context, int32_t positions) {
    llama_memory_seq_rm(llama_get_memory(context), 0, positions, -1);
}

// Returns how many logits the next token has, or zero on failure.
int32_t peer_read(struct llama_context *context, llama_token *tokens, int32_t count, float **logits) {
    if (llama_decode(context, llama_batch_get_one(tokens, count))) return 0;
    *logits = llama_get_logits_ith(context, -1);
    return llama_vocab_n_tokens(llama_model_get_vocab(llama_get_model(context)));
}

struct product {
    ggml_backend_t backend;
    struct ggml_context *contexts[2];
    ggml_backend_buffer_t buffers[2];
    struct ggml_cgraph *graph;
    struct ggml_tensor *out;
};

// As llama.cpp does, this prefers a kind of buffer that rearranges the weights for this CPU.
static ggml_backend_buffer_type_t best_buffer_type(ggml_backend_t backend, struct ggml_tensor *out) {
    ggml_backend_dev_t device = ggml_backend_get_device(backend);
    ggml_backend_dev_get_extra_bufts_t extras = (ggml_backend_dev_get_extra_bufts_t)
        ggml_backend_reg_get_proc_address(ggml_backend_dev_backend_reg(device), "ggml_backend_dev_get_extra_bufts");
    for (ggml_backend_buffer_type_t *type = extras(device); *type; type++) {
        struct ggml_tensor *weights = out->src[0];
        weights->buffer = ggml_backend_buft_alloc_buffer(*type, 0);
        bool serves = ggml_backend_dev_supports_op(device, out);
        ggml_backend_buffer_free(weights->buffer);
        weights->buffer = NULL;
        if (serves) return *type;
    }
    return ggml_backend_cpu_buffer_type();
}

struct product *peer_product(
    int32_t type, const void *bytes, size_t rows, size_t width, const float *x, size_t tokens
) {
    struct product *p = malloc(sizeof *p);
    struct ggml_init_params room = {.mem_size = 1 << 20, .no_alloc = true};
    p->backend = ggml_backend_cpu_init();
    ggml_backend_cpu_set_n_threads(p->backend, 1);
    for (int i = 0; i < 2; i++) p->contexts[i] = ggml_init(room);

    struct ggml_tensor *weights = ggml_new_tensor_2d(p->contexts[0], type, width, rows);
    struct ggml_tensor *activations = ggml_new_tensor_2d(p->contexts[1], GGML_TYPE_F32, width, tokens);
    p->out = ggml_mul_mat(p->contexts[1], weights, activations);
    p->graph = ggml_new_graph(p->contexts[1]);
    ggml_build_forward_expand(p->graph, p->out);
    p->buffers[0] = ggml_backend_alloc_ctx_tensors_from_buft(p->contexts[0], best_buffer_type(p->backend, p->out));
    p->buffers[1] = ggml_backend_alloc_ctx_tensors(p->contexts[1], p->backend);
    ggml_backend_tensor_set(weights, bytes, 0, ggml_nbytes(weights));
    ggml_backend_tensor_set(activations, x, 0, ggml_nbytes(activations));
    return p;
}

const float *peer_multiply(struct product *p) {
    ggml_backend_graph_compute(p->backend, p->graph);
    return p->out->data;
}

void peer_free_product(struct product *p) {
    for (int i = 0; i < 2; i++) {
        ggml_backend_buffer_free(p->buffers[i]);
        ggml_free(p->contexts[i]);
    }
    ggml_backend_free(p->backend);
    free(p);
}
