#include "systems/ledgers.h"

const KinLedgerKind kinLedgerKinds[KIN_LEDGER_KINDS] = {
    {KIN_TRAILS, "innnnnn"}, {KIN_MOVES, "innnnnn"}, {KIN_APPLIED, "b"},
    {KIN_SQUEEZED, "ii"},    {KIN_PAIRS, "iii"},     {KIN_TOUCHING, "ii"},
};
