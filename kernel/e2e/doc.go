// Package e2e tests the built program as its users meet it: installed, and
// driven by Jupyter's own tools and by a browser.
//
// The tests that need programs other than Go have the build tag "jupyter", and
// test.sh installs those programs. If $SCREENSHOTS names a folder, the tests in
// a browser leave pictures there.
package e2e
