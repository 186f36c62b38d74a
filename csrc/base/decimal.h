#pragma once

// Puts a point wherever the text has the locale's decimal mark between two digits, as printf writes it.
void kinUseDecimalPoint(char *text);
