;; Bets only when its cards are likely to win, never bluffs, and takes no notice of who is betting.
;; A baseline: all that it knows of the cards is (chance-high) and (chance-low).

(define player-name 'Tight)
(define game 'stud)

;; My chance of the best hand, whichever way suits me better.
(define (chance)
  (if high/low? (max (chance-high) (chance-low)) (chance-high)))

;; Winning one way pays half the pot. A bet suggests a good hand, so a call needs a little to spare.
(define (needed)
  (min 0.9 (+ (* pot-odds (if high/low? 2 1)) 0.05)))

(define rules
  '((#t ==> (because "my chance of the best hand is" (percent (chance))))

    ((can-raise?) (> (chance) 0.97)
     ==> (because "that is all but certain, so I raise the most") (raise max-raise))

    ((can-raise?) (> (chance) 0.85) (= to-call 0)
     ==> (because "that is strong, so I bet the pot") (raise pot))

    ((= to-call 0) ==> (because "that is too little to bet on, so I check") (call))

    ((>= (chance) (needed)) ==> (because "I need" (percent (needed)) ", so I call") (call))

    (#t ==> (because "I need" (percent (needed)) ", so I fold") (pass))))

(define declaration-rules
  '(((null? other-active-players)
     ==> (because "everyone else has folded, so I claim both halves") (declare-high/low))

    ((> (chance-low) (chance-high))
     ==> (because "I am likelier to be lowest than highest") (declare-low))

    (#t ==> (because "my better chance is for high") (declare-high))))
