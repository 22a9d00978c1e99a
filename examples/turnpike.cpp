// Turnpike reconstruction: prints one set of points, or "No solution".
// Right as it stands. With -DWRONG it makes a common slip:
//   backcheck check turnpike examples/turnpike.cpp --cflags=-DWRONG
#include <cstdlib>
#include <iostream>
#include <set>
using namespace std;

bool place(multiset<long> unused, set<long> points, long width) {
    if (unused.empty()) {
        for (long point : points) cout << point << ' ';
        cout << '\n';
        return true;
    }
    for (long point : {*unused.rbegin(), width - *unused.rbegin()}) {
        multiset<long> rest = unused;
        bool fits = true;
        for (long other : points) {
            auto found = rest.find(labs(point - other));
            fits = fits && found != rest.end();
#ifdef WRONG
            if (fits) rest.erase(labs(point - other));  // Erases every copy.
#else
            if (fits) rest.erase(found);
#endif
        }
        set<long> more = points;
        more.insert(point);
        if (fits && place(rest, more, width)) return true;
    }
    return false;
}

int main() {
    int count;
    cin >> count;
    multiset<long> distances;
    for (long distance; count-- && cin >> distance;) distances.insert(distance);
    long width = distances.empty() ? 0 : *distances.rbegin();
    if (width) distances.erase(distances.find(width));
    if (!place(distances, {0, width}, width)) cout << "No solution\n";
}
