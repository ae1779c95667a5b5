// The CUDA side of `orrery bench primitives`: times one operation and prints its microseconds.
// Usage: orrery-cub copy|reduce|scan|select|keys|pairs|keys64 COUNT REPS
// The data and the method are those of apps/cli/primitives.c.
#include <cub/cub.cuh>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(1);
    }
}

__global__ void fill(uint32_t *words, size_t count) {
    size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    uint64_t z = (i + 1) * 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    if (i < count)
        words[i] = uint32_t(z >> 32);
}

template <typename T> static T *random_array(size_t count) {
    size_t words = count * sizeof(T) / 4;
    uint32_t *array;
    check(cudaMalloc(&array, 4 * words));
    fill<<<(words + 255) / 256, 256>>>(array, words);
    check(cudaGetLastError());
    return reinterpret_cast<T *>(array);
}

struct is_odd {
    __device__ bool operator()(uint32_t word) const {
        return word & 1;
    }
};

using operation = std::function<cudaError_t(void *scratch, size_t &bytes)>;

static operation operation_named(const std::string &name, int n) {
    if (name == "keys64") {
        auto *in = random_array<uint64_t>(n), *out = random_array<uint64_t>(n);
        return [=](void *s, size_t &b) { return cub::DeviceRadixSort::SortKeys(s, b, in, out, n); };
    }
    auto *in = random_array<uint32_t>(n), *out = random_array<uint32_t>(n);
    auto *more_in = random_array<uint32_t>(n), *more_out = random_array<uint32_t>(n);
    if (name == "copy")
        return [=](void *, size_t &) {
            return cudaMemcpyAsync(out, in, 4 * size_t(n), cudaMemcpyDeviceToDevice);
        };
    if (name == "reduce")
        return [=](void *s, size_t &b) { return cub::DeviceReduce::Sum(s, b, in, out, n); };
    if (name == "scan")
        return [=](void *s, size_t &b) { return cub::DeviceScan::ExclusiveSum(s, b, in, out, n); };
    if (name == "select")
        return [=](void *s, size_t &b) {
            return cub::DeviceSelect::If(s, b, in, out, more_out, n, is_odd{});
        };
    if (name == "keys")
        return [=](void *s, size_t &b) { return cub::DeviceRadixSort::SortKeys(s, b, in, out, n); };
    if (name == "pairs")
        return [=](void *s, size_t &b) {
            return cub::DeviceRadixSort::SortPairs(s, b, in, out, more_in, more_out, n);
        };
    std::fprintf(stderr, "there is no operation %s\n", name.c_str());
    std::exit(2);
}

int main(int argc, char **argv) {
    if (argc != 4 || std::atoi(argv[2]) < 1 || std::atoi(argv[3]) < 1) {
        std::fprintf(stderr, "usage: orrery-cub OPERATION COUNT REPS\n");
        return 2;
    }
    operation run = operation_named(argv[1], std::atoi(argv[2]));
    void *scratch = nullptr;
    size_t bytes = 1;
    check(run(scratch, bytes));
    check(cudaMalloc(&scratch, bytes));

    auto time_batch = [&](int calls) {
        auto start = std::chrono::steady_clock::now();
        for (int call = 0; call < calls; call++)
            check(run(scratch, bytes));
        check(cudaDeviceSynchronize());
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    time_batch(1);
    int calls = 1;
    while (time_batch(calls) < 0.1)
        calls *= 2;
    std::vector<double> seconds(std::atoi(argv[3]));
    for (double &taken : seconds)
        taken = time_batch(calls);
    std::sort(seconds.begin(), seconds.end());
    std::printf("%.3f\n", 1e6 * seconds[seconds.size() / 2] / calls);
}
