// Does not swap the cities back.
#include <climits>
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

const long long INF = LLONG_MAX;
int n;
long long best = INF;
vector<vector<long long>> d;
vector<int> x;

void search(int i, long long cost) {
    if (i == n) {
        long long home = d[x[n - 1]][0];
        if (home >= 0 && cost + home < best) best = cost + home;
        return;
    }
    for (int j = i; j < n; j++) {
        long long step = d[x[i - 1]][x[j]];
        if (step < 0 || cost + step >= best) continue;
        swap(x[i], x[j]);
        search(i + 1, cost + step);
    }
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    d.assign(n, vector<long long>(n));
    for (auto& row : d)
        for (auto& entry : row)
            if (scanf("%lld", &entry) != 1) return 1;
    for (int i = 0; i < n; i++) x.push_back(i);
    search(1, 0);
    printf("%lld\n", best == INF ? -1 : best);
}
