// Prints the load and a 0/1 vector, or a message; reads a second ship if there is one.
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

int n;
long long capacity, load = 0, rest = 0, best = -1;
vector<long long> w;
vector<int> x, bestx;

void backtrack(int i) {
    if (i == n) {
        if (load > best) {
            best = load;
            bestx = x;
        }
        return;
    }
    rest -= w[i];
    if (load + w[i] <= capacity) {
        x[i] = 1;
        load += w[i];
        backtrack(i + 1);
        load -= w[i];
    }
    if (load + rest > best) {
        x[i] = 0;
        backtrack(i + 1);
    }
    rest += w[i];
}

int main() {
    string line;
    getline(cin, line);
    istringstream head(line);
    long long second;
    head >> n >> capacity;
    bool twoShips = bool(head >> second);
    w.resize(n);
    x.resize(n);
    for (auto& weight : w) {
        cin >> weight;
        rest += weight;
    }
    long long total = rest;
    backtrack(0);
    if (twoShips && total - best > second) {
        cout << "No solution\n";
        return 0;
    }
    cout << best << "\n";
    for (int flag : bestx) cout << flag << ' ';
    cout << "\n";
}
