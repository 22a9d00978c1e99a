// Starts from the limits of int, though leaves are long long.
#include <algorithm>
#include <climits>
#include <iostream>
using namespace std;

long long evaluate(bool maximizing) {
    if ((cin >> ws).peek() != '[') {
        long long leaf;
        cin >> leaf;
        return leaf;
    }
    long long best = maximizing ? INT_MIN : INT_MAX;
    char mark;
    cin >> mark;
    do {
        long long value = evaluate(!maximizing);
        best = maximizing ? max(best, value) : min(best, value);
    } while (cin >> mark && mark == ',');
    return best;
}

int main() { cout << "The optimal value is: " << evaluate(true) << endl; }
