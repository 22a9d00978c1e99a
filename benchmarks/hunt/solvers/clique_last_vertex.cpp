// The last vertex is never a candidate.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<vector<bool>> joined;
vector<int> current, best;

void expand(vector<int> candidates) {
    if (current.size() > best.size()) best = current;
    while (!candidates.empty() && current.size() + candidates.size() > best.size()) {
        int v = candidates.back();
        candidates.pop_back();
        vector<int> next;
        for (int u : candidates)
            if (joined[u][v]) next.push_back(u);
        current.push_back(v);
        expand(next);
        current.pop_back();
    }
}

int main() {
    string word;
    int n, m;
    cin >> word >> word >> n >> m;
    joined.assign(n + 1, vector<bool>(n + 1));
    for (int u, v; m-- > 0 && cin >> word >> u >> v;) joined[u][v] = joined[v][u] = true;
    vector<int> all;
    for (int v = 1; v < n; v++) all.push_back(v);
    expand(all);
    cout << "Clique size: " << best.size() << "\nVertices:";
    for (int v : best) cout << ' ' << v;
    cout << "\n";
}
