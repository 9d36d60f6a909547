// Package view holds what report and its subpackages share: the order and
// grouping of tests, common phrases, the console printer, the JSON encoder, and
// the cleaning of untrusted text.
package view
