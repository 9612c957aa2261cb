package x86

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/arch/x86/x86asm"
)

// listing is the code as Go's disassembler reads it.
func listing(t *testing.T, a *Assembler) string {
	var lines []string
	for code := a.link(); len(code) > 0; {
		in, err := x86asm.Decode(code, 64)
		if err != nil {
			t.Fatalf("% x: %v", code, err)
		}
		lines, code = append(lines, x86asm.IntelSyntax(in, 0, nil)), code[in.Len:]
	}
	return strings.Join(lines, "; ")
}

func TestEveryPairOfRegisters(t *testing.T) {
	names := map[Reg]string{AX: "rax", CX: "rcx", DX: "rdx", BX: "rbx", SI: "rsi", DI: "rdi", R8: "r8", R9: "r9", R10: "r10", R11: "r11", R13: "r13", R15: "r15"}
	for x, first := range names {
		for y, second := range names {
			var a Assembler
			a.Sub(x, y)
			a.Mov(x, Mem{Base: y, Offset: -8})
			a.Or(Mem{Base: x, Index: y, Scale: 8, Offset: 128}, x)
			a.MovIf(Less, x, y)
			a.Mov(x, Imm(1<<40))
			want := fmt.Sprintf("sub %[1]s, %[2]s; mov %[1]s, qword ptr [%[2]s-0x8]; or qword ptr [%[1]s+8*%[2]s+0x80], %[1]s; cmovl %[1]s, %[2]s; mov %[1]s, 0x10000000000", first, second)
			if got := listing(t, &a); got != want {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
	}
}

func TestEveryInstruction(t *testing.T) {
	m := Mem{Base: R13, Offset: 16}
	for want, write := range map[string]func(*Assembler){
		"add rax, 0x7f; add rax, 0x80; and r9, -0x2":                               func(a *Assembler) { a.Add(AX, Imm(127)); a.Add(AX, Imm(128)); a.And(R9, Imm(-2)) },
		"mov r12, 0x80000000; xor rdx, r12":                                        func(a *Assembler) { a.Xor(DX, Imm(1<<31)) },
		"mov r12, qword ptr [r13+0x10]; mov qword ptr [r13+0x10], r12":             func(a *Assembler) { a.Mov(m, m) },
		"mov qword ptr [r13+0x10], -0x1; mov esi, r8d":                             func(a *Assembler) { a.Mov(m, Imm(-1)); a.Mov32(SI, R8) },
		"cmp sil, 0xd; cmp dil, r8b; cmp eax, 0x20d; cmp rcx, rax":                 func(a *Assembler) { a.Cmp8(SI, Imm(13)); a.Cmp8(DI, R8); a.Cmp32(AX, Imm(0x20D)); a.Cmp(CX, AX) },
		"test dil, 0x1; test r10, -0x100; test rcx, rax":                           func(a *Assembler) { a.Test(DI, Imm(1)); a.Test(R10, Imm(-256)); a.Test(AX, CX) },
		"shl rax, 0x23; shr r8, 0x20; sar rdx, cl; bts rax, r10":                   func(a *Assembler) { a.Shl(AX, Imm(35)); a.Shr(R8, Imm(32)); a.Sar(DX, CX); a.SetBit(AX, R10) },
		"neg rax; imul rax, rcx; mul rdx; cqo; idiv rcx":                           func(a *Assembler) { a.Neg(AX); a.Mul(AX, CX); a.MulWide(DX); a.Div(CX) },
		"lea r9, ptr [rsi+2*rdx-0x2]; jmp rdx; ret":                                func(a *Assembler) { a.Lea(R9, Mem{SI, DX, 2, -2}); a.JumpTo(DX); a.Return() },
		"movups xmm0, xmmword ptr [r13+0x10]; movups xmmword ptr [r13+0x10], xmm0": func(a *Assembler) { a.Mov128(m, m) },
		"bt rdx, r10":                                            func(a *Assembler) { a.TestBit(DX, R10) },
		"adc rsi, r8; sbb rdi, r9":                               func(a *Assembler) { a.AddCarry(SI, R8); a.SubBorrow(DI, R9) },
		"shld rdi, r8, cl; shrd rax, rsi, cl":                    func(a *Assembler) { a.ShlFrom(DI, R8); a.ShrFrom(AX, SI) },
		"movq xmm1, qword ptr [r13+0x10]; movq r9, xmm1":         func(a *Assembler) { a.FloatOfBits(X1, m); a.BitsOfFloat(R9, X1) },
		"pxor xmm1, xmm1; cvtsi2sd xmm1, r8; ucomisd xmm0, xmm1": func(a *Assembler) { a.FloatOfInt(X1, R8); a.FloatCmp(X0, X1) },
		"addsd xmm0, xmm1; subsd xmm0, xmm1":                     func(a *Assembler) { a.FloatAdd(X0, X1); a.FloatSub(X0, X1) },
		"mulsd xmm0, xmm1; divsd xmm1, xmm0; sqrtsd xmm1, xmm1":  func(a *Assembler) { a.FloatMul(X0, X1); a.FloatDiv(X1, X0); a.FloatSqrt(X1) },
	} {
		var a Assembler
		write(&a)
		if listing(t, &a) != want {
			t.Errorf("got  %s\nwant %s", listing(t, &a), want)
		}
	}
}

func TestNeedlessJumpsGo(t *testing.T) {
	for want, write := range map[string]func(a *Assembler, far, near Label){
		"":                                 func(a *Assembler, _, near Label) { a.Jump(near) },
		"jnl .-0x6":                        func(a *Assembler, far, near Label) { a.JumpIf(Less, near); a.Jump(far) },
		"jl .+0x5; jmp .-0xb":              func(a *Assembler, far, near Label) { a.JumpIf(Less, near); a.Here(); a.Jump(far) },
		"jmp .+0x0":                        func(a *Assembler, _, near Label) { a.Jump(near); a.Here() },
		"lea r9, ptr [rip+0x5]; jmp .-0xc": func(a *Assembler, far, near Label) { a.Address(R9, near); a.Jump(far) },
	} {
		var a Assembler
		near := a.NewLabel()
		write(&a, a.Here(), near)
		a.Place(near)
		if listing(t, &a) != want {
			t.Errorf("got  %s\nwant %s", listing(t, &a), want)
		}
	}
}

var summands = [...]int{3, 40, 500}

func TestCall(t *testing.T) {
	var a Assembler
	start := a.Here()
	a.Mov(CX, Mem{Base: BX})
	a.Add(CX, Mem{Base: R13})
	a.Add(CX, Mem{Base: R15})
	a.Mov(BX, R15)
	a.Return()
	code, err := a.Load()
	if (err == nil) != Supported {
		t.Fatal(err)
	} else if !Supported {
		return
	}
	last := unsafe.Pointer(&summands[2])
	if sum, p := Call(code.Entry(start), unsafe.Pointer(&summands[0]), unsafe.Pointer(&summands[1]), last); sum != 543 || p != last {
		t.Errorf("got %d and %v", sum, p)
	}
	runtime.KeepAlive(code)
}
