package format_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"hypergame/games/format"
)

func Example() {
	ctx := context.Background()
	g, _, err := format.Read(ctx, "testdata/written/partizan-nodelink.json")
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	for _, name := range []string{"game.csv", "game.txt", "game.dot"} {
		path := filepath.Join(folder, name)
		if err := format.Write(ctx, path, g); err != nil {
			log.Fatal(err)
		}
		text, _ := os.ReadFile(path)
		fmt.Println(string(text))
	}
	// Output:
	// source,target,player
	// a,b,L
	// a,b,R
	// b,c,R
	// c,a,L
	// c,a,R
	//
	// # source target player
	// a b {'player': 'L'}
	// a b {'player': 'R'}
	// b c {'player': 'R'}
	// c a {'player': 'L'}
	// c a {'player': 'R'}
	//
	// digraph {
	// 	partizan=true;
	// 	a;
	// 	b;
	// 	c;
	// 	a -> b [player=L];
	// 	a -> b [player=R];
	// 	b -> c [player=R];
	// 	c -> a [player=L];
	// 	c -> a [player=R];
	// }
}
