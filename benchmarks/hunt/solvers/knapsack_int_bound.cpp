// The product inside the bound is an int.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Item {
    long long value, weight;
    int number;
};
vector<Item> items;
vector<int> taken, bestTaken;
long long best = 0;

long long bound(size_t i, long long room, long long value) {
    for (; i < items.size() && items[i].weight <= room; i++) {
        room -= items[i].weight;
        value += items[i].value;
    }
    if (i < items.size()) {
        int part = items[i].value * room;
        value += part / items[i].weight;
    }
    return value;
}

void search(size_t i, long long room, long long value) {
    if (value > best) {
        best = value;
        bestTaken = taken;
    }
    if (i == items.size() || bound(i, room, value) <= best) return;
    if (items[i].weight <= room) {
        taken.push_back(items[i].number);
        search(i + 1, room - items[i].weight, value + items[i].value);
        taken.pop_back();
    }
    search(i + 1, room, value);
}

int main() {
    int n;
    long long capacity;
    cin >> n >> capacity;
    for (int i = 1; i <= n; i++) {
        Item item{0, 0, i};
        cin >> item.value >> item.weight;
        if (item.value > 0) items.push_back(item);
    }
    sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
        return (__int128)a.value * b.weight > (__int128)b.value * a.weight;
    });
    search(0, capacity, 0);
    sort(bestTaken.begin(), bestTaken.end());
    cout << "Maximum value: " << best << "\nItems:";
    for (int number : bestTaken) cout << ' ' << number;
    cout << endl;
}
